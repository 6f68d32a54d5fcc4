// The layers of glTF's KHR_materials extensions. From the top, they are the clearcoat, the sheen, the film, and the
// specular lobe over a base that is diffuse or lets light through. Each passes on what it does not reflect ("albedo
// scaling": Kulla and Conty, "Revisiting Physically Based Shading at Imageworks", 2017).

struct OrreryLayers {
    // As the maps give them. A game's `shade` may change these.
    vec4 dielectric;
    float clearcoat;
    float clearcoatRoughness;
    vec3 clearcoatNormal;
    vec3 sheenColor;
    float sheenRoughness;
    float transmission;
    float thickness;
    float iridescence;
    float nanometres;
    float anisotropy;
    vec3 anisotropyDirection;

    // What `orreryWeighLayers` finds.
    float clearcoatAlbedo;
    float sheenAlbedo;
    vec3 transmitted;
    mat3 anisotropyAxes;
    vec2 alphas;
};
OrreryLayers orreryLayers;

#ifdef ORRERY_IRIDESCENCE
// The f0 with which Schlick's term gives the film's reflectance towards the eye.
vec3 orreryUnderFilm(vec3 f0, float f90, float NoV) {
    float grazing = orreryPow5(1.0 - NoV);
    vec3 film = orrery_F_ThinFilm(f0, orreryMaterial.iridescence.y, orreryLayers.nanometres, NoV);
    return mix(f0, clamp((film - f90 * grazing) / (1.0 - grazing), 0.0, 1.0), orreryLayers.nanometres > 0.0 ? orreryLayers.iridescence : 0.0);
}
#endif

void orreryWeighLayers(inout Surface surface) {
    vec3 toEye = toEyeFrom(surface.position);
    float NoV = orreryCosine(surface.normal, toEye);
#ifdef ORRERY_ANISOTROPY
    // The small vector gives a direction to a mesh that has none.
    vec3 across = normalize(cross(surface.normal, orreryLayers.anisotropyDirection + vec3(3e-6, 2e-6, 1e-6)));
    orreryLayers.anisotropyAxes = mat3(cross(across, surface.normal), across, surface.normal);
    float alpha = surface.gloss.y * surface.gloss.y;
    orreryLayers.alphas = vec2(mix(alpha, 1.0, orreryLayers.anisotropy * orreryLayers.anisotropy), alpha);
    surface.gloss.y = sqrt(0.5 * (orreryLayers.alphas.x + alpha)); // a round lobe of about the same albedo
#endif
    float f90 = orreryLayers.dielectric.a;
    vec3 dielectricF0 = min(orreryLayers.dielectric.rgb, 1.0) * f90;
    vec3 metalF0 = surface.color.rgb;
#ifdef ORRERY_IRIDESCENCE
    dielectricF0 = orreryUnderFilm(dielectricF0, f90, NoV);
    metalF0 = orreryUnderFilm(metalF0, 1.0, NoV);
#endif
    orreryWeighLobes(surface, metalF0, dielectricF0, f90);

    float passed = 1.0;
#ifdef ORRERY_CLEARCOAT
    float coatAlpha = orreryLayers.clearcoatRoughness * orreryLayers.clearcoatRoughness;
    vec2 dfg = orrery_DFG_GGX(orreryCosine(orreryLayers.clearcoatNormal, toEye), coatAlpha);
    orreryLayers.clearcoatAlbedo = orreryLayers.clearcoat * (0.04 * dfg.x + dfg.y);
    passed -= orreryLayers.clearcoatAlbedo;
    surface.emission *= passed;
#endif
#ifdef ORRERY_SHEEN
    const float minSheenRoughness = 0.07; // below it, the lobe is a rim too thin to draw
    orreryLayers.sheenRoughness = clamp(orreryLayers.sheenRoughness, minSheenRoughness, 1.0);
    orreryLayers.sheenAlbedo = orrery_E_Charlie(NoV, orreryLayers.sheenRoughness);
    orreryLayers.sheenColor *= passed;
    passed = max(passed - orreryLargest(orreryLayers.sheenColor) * orreryLayers.sheenAlbedo, 0.0);
#endif
    orreryLobes.f0 *= passed;
    orreryLobes.f90 *= passed;
    orreryLobes.single *= passed;
    orreryLobes.multiple *= passed;
    orreryLobes.diffuse *= passed;
#ifdef ORRERY_GLASS
    orreryLayers.transmitted = orreryLobes.diffuse * orreryLayers.transmission;
    orreryLobes.diffuse -= orreryLayers.transmitted;
    surface.color.rgb *= 1.0 - orreryLayers.transmission; // plain shading lights this alone
#endif
#ifdef ORRERY_VOLUME // the Beer-Lambert law
    orreryLayers.thickness *= orreryMeshScale;
    orreryLayers.transmitted *= exp(-orreryMaterial.absorption * orreryLayers.thickness);
#endif
}

// The alpha of the light that passes through. An ior of 1 bends none, and so blurs none.
float orreryTransmittedAlpha(Surface surface) {
    return surface.gloss.y * surface.gloss.y * min(2.0 * orreryMaterial.ior - 2.0, 1.0);
}

// What the layers add to `evaluateSurfaceBrdf`.
vec3 orreryEvaluateLayers(Surface surface, vec3 toEye, vec3 toLight, vec3 halfway) {
    vec3 light = vec3(0.0);
    float NoV = orreryCosine(surface.normal, toEye);
    float NoL = dot(surface.normal, toLight);
#ifdef ORRERY_CLEARCOAT
    vec3 coat = orreryLayers.clearcoatNormal;
    float coatNoL = max(dot(coat, toLight), 0.0);
    light += orrery_F_Schlick(vec3(0.04), vec3(1.0), dot(toEye, halfway)) * orreryLayers.clearcoat * coatNoL *
             orrery_DV_GGX(orreryCosine(coat, toEye), coatNoL, dot(coat, halfway), orreryLayers.clearcoatRoughness * orreryLayers.clearcoatRoughness);
#endif
#ifdef ORRERY_SHEEN
    light += orreryLayers.sheenColor * max(NoL, 0.0) *
             orrery_DV_Charlie(NoV, max(NoL, orreryMinCosine), dot(surface.normal, halfway), orreryLayers.sheenRoughness * orreryLayers.sheenRoughness);
#endif
#ifdef ORRERY_GLASS // a light behind glass shows as its mirror image would in front
    float behind = max(-NoL, 0.0);
    float NoH = dot(surface.normal, normalize(toEye + reflect(toLight, surface.normal)));
    if (behind > 0.0) light += orreryLayers.transmitted * behind * orrery_DV_GGX(NoV, behind, NoH, orreryTransmittedAlpha(surface));
#endif
    return light;
}
