// Image-based lighting, by the split sum: the albedo of each lobe, times the light from around, filtered for that lobe.

#ifdef PBR_SHADING
// A rough lobe leans from the mirror's direction towards the normal, and a crevice hides less of a narrow lobe than of
// the whole sky: Lagarde and de Rousiers, "Moving Frostbite to Physically Based Rendering", 2014. The cube of the
// roughness leans less than their fit does, and comes closer to a path tracer.
vec3 orreryGgxRadiance(vec3 position, vec3 normal, float roughness, float occlusion) {
    vec3 toEye = toEyeFrom(position);
    vec3 direction = reflect(-toEye, normal);
#ifndef PLANAR_MIRROR
    direction = normalize(mix(direction, normal, min(roughness * roughness * roughness, 1.0)));
#endif
    vec3 light = orrerySpecularLight(position, normal, direction, roughness);
#ifdef ORRERY_OCCLUSION_UV
    light *= clamp(pow(orreryCosine(normal, toEye) + occlusion, exp2(-16.0 * roughness * roughness - 1.0)) - 1.0 + occlusion, 0.0, 1.0);
#endif
    return light;
}

#ifdef ORRERY_ANISOTROPY
// A stretched lobe is a row of round ones, whose slopes along the tangent are evenly spaced quantiles of GGX's. Unlike a
// single bent normal, that draws a lamp as a streak.
vec3 orreryAnisotropicRadiance(Surface surface, float occlusion) {
#ifdef PLAIN
    const float taps = 3.0;
#else
    const float taps = 9.0;
#endif
    const float overlap = 1.4; // the alpha of a round lobe that closes the gaps, times the taps, over the spread
    vec2 alphas = orreryLayers.alphas;
    float spread = sqrt(max(alphas.x * alphas.x - alphas.y * alphas.y, 0.0));
    float roughness = sqrt(max(alphas.y, spread * overlap / taps));
    vec3 toEye = toEyeFrom(surface.position);
    vec4 sum = vec4(0.0);
    for (float tap = 0.5; tap < taps; ++tap) {
        float quantile = 2.0 * tap / taps - 1.0;
        vec3 facet = normalize(orreryLayers.anisotropyAxes * vec3(spread * quantile, 0.0, sqrt(1.0 - quantile * quantile)));
        // How much of the facet the eye sees, times Schlick's approximation of how much of that is lit.
        float NoL = orreryCosine(surface.normal, reflect(-toEye, facet));
        float weight = orreryCosine(facet, toEye) / dot(facet, surface.normal) * NoL / mix(NoL, 1.0, 0.5 * alphas.x);
        sum += vec4(orreryGgxRadiance(surface.position, facet, roughness, occlusion), 1.0) * weight;
    }
    return sum.rgb / sum.a;
}
#endif
#endif

vec3 indirectLight(Surface surface) {
    float occlusion = 1.0;
#ifdef ORRERY_OCCLUSION_UV
    occlusion = mix(1.0, ORRERY_OCCLUSION_MAP.r, orreryMaterial.occlusionStrength);
#endif
    vec3 irradiance = orreryDiffuseLight(surface.position, surface.normal) * occlusion;
#ifdef PBR_SHADING
    // Light that has bounced more than once among the microfacets has lost its direction.
    vec3 light = (orreryLobes.diffuse * inputs.ambientFactor + orreryLobes.multiple) * irradiance;
#ifdef ORRERY_ANISOTROPY
    light += orreryLobes.single * orreryAnisotropicRadiance(surface, occlusion);
#else
    light += orreryLobes.single * orreryGgxRadiance(surface.position, surface.normal, surface.gloss.y, occlusion);
#endif
#ifdef ORRERY_SHEEN
    // The lobe is about as wide as a diffuse one. The smoother the sheen, the more it leans back towards the eye.
    vec3 middle = normalize(surface.normal + toEyeFrom(surface.position) * (1.0 - orreryLayers.sheenRoughness));
    light += orreryLayers.sheenColor * orreryLayers.sheenAlbedo * occlusion * orreryDiffuseLight(surface.position, middle);
#endif
#ifdef ORRERY_CLEARCOAT
    light += orreryLayers.clearcoatAlbedo * orreryGgxRadiance(surface.position, orreryLayers.clearcoatNormal, orreryLayers.clearcoatRoughness, occlusion);
#endif
#else
    vec3 light = surface.color.rgb * inputs.ambientFactor * irradiance;
#ifdef REFLECTS
    vec3 mirrored = reflect(-toEyeFrom(surface.position), surface.normal);
    light += orrerySpecularLight(surface.position, surface.normal, mirrored, 0.0) * inputs.mirrorFactor * occlusion;
#endif
#endif
    return light;
}
