// Draws one shot with three.js, set up as its own glTF example is, but with no tone mapping. three.mjs serves it.
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { HDRLoader } from 'three/addons/loaders/HDRLoader.js';

/**
 * @param {import('./three.mjs').Shot} shot
 * @returns {Promise<string>} a PNG, as a data URL
 */
export async function draw({ size: [width, height], eye, target, fov }) {
    const renderer = new THREE.WebGLRenderer({ antialias: true });
    renderer.setSize(width, height);

    const scene = new THREE.Scene();
    const sky = await new HDRLoader().loadAsync('/sky');
    sky.mapping = THREE.EquirectangularReflectionMapping;
    scene.background = scene.environment = sky;
    // three.js puts a panorama's middle at +x, and Orrery puts it at -z.
    scene.backgroundRotation.y = scene.environmentRotation.y = Math.PI / 2;

    const model = (await new GLTFLoader().loadAsync('/model')).scene;
    model.traverse((part) => {
        if (part instanceof THREE.Light) part.intensity = 0;
    });
    scene.add(model);

    const [from, to] = [new THREE.Vector3(...eye), new THREE.Vector3(...target)];
    const distance = from.distanceTo(to);
    const camera = new THREE.PerspectiveCamera(fov, width / height, distance / 100, distance * 100);
    camera.position.copy(from);
    camera.lookAt(to);
    renderer.render(scene, camera);
    return renderer.domElement.toDataURL();
}
