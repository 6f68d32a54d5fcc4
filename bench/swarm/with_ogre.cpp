// The swarm in OGRE, with the technique that its manual gives for many simple things that move: `HWInstancingBasic`,
// and instanced entities with no scene nodes. It culls each of them, and makes a draw call for each batch.
#include "swarm.hpp"

#include <orrery/assets/mesh_builder.hpp>

#include <OgreCamera.h>
#include <OgreHighLevelGpuProgram.h>
#include <OgreHighLevelGpuProgramManager.h>
#include <OgreInstancedEntity.h>
#include <OgreLogManager.h>
#include <OgreManualObject.h>
#include <OgreMaterialManager.h>
#include <OgreRenderWindow.h>
#include <OgreRoot.h>
#include <OgreTechnique.h>
#include <OgreViewport.h>

#include <GL/gl.h>

namespace bench {
namespace {

constexpr const char* group = "General";
constexpr std::size_t instancesPerBatch = 4096;

constexpr const char* vertexShader = R"(#version 150
    in vec4 vertex, uv1, uv2, uv3; // the last three are rows of the instance's matrix
    in vec3 normal;
    uniform mat4 viewProjection;
    out float light;
    void main() {
        mat3x4 rows = mat3x4(uv1, uv2, uv3);
        gl_Position = viewProjection * vec4(vertex * rows, 1);
        light = 0.3 + 0.6 * max(dot(vec4(normal, 0) * rows, vec3(0.5, 0.8, 0.35)), 0);
    })";

constexpr const char* fragmentShader = R"(#version 150
    in float light;
    uniform vec4 paint;
    out vec4 color;
    void main() { color = paint * light; })";

Ogre::Vector3 toOgre(orrery::Vec3 v) {
    return {v.x, v.y, v.z};
}

void addCubeMesh() {
    const orrery::Mesh mesh = orrery::MeshBuilder{}.box({1, 1, 1}).mesh();
    Ogre::ManualObject cube{"cube"};
    cube.begin("BaseWhite");
    for (const orrery::Vertex& vertex : mesh.vertices) {
        cube.position(toOgre(vertex.position));
        cube.normal(toOgre(vertex.normal));
        cube.textureCoord(0, 0);
    }
    for (const std::uint32_t index : mesh.indices) cube.index(index);
    cube.end();
    cube.convertToMesh("cube");
}

void addMaterials() {
    auto& programs = Ogre::HighLevelGpuProgramManager::getSingleton();
    programs.createProgram("vertex", group, "glsl", Ogre::GPT_VERTEX_PROGRAM)->setSource(vertexShader);
    programs.createProgram("fragment", group, "glsl", Ogre::GPT_FRAGMENT_PROGRAM)->setSource(fragmentShader);
    for (std::size_t i = 0; i < cubeColors.size(); ++i) {
        const Ogre::MaterialPtr material = Ogre::MaterialManager::getSingleton().create(std::to_string(i), group);
        Ogre::Pass* pass = material->getTechnique(0)->getPass(0);
        pass->setVertexProgram("vertex");
        pass->setFragmentProgram("fragment");
        pass->getVertexProgramParameters()->setNamedAutoConstant("viewProjection",
                                                                 Ogre::GpuProgramParameters::ACT_VIEWPROJ_MATRIX);
        pass->getFragmentProgramParameters()->setNamedConstant(
            "paint", Ogre::ColourValue{cubeColors[i].r, cubeColors[i].g, cubeColors[i].b});
    }
}

class OgreSwarm final : public SwarmProgram {
public:
    explicit OgreSwarm(std::vector<Cube> cubes) : cubes_(std::move(cubes)) {
        logs_.createLog("", true, false, true);
        root_ = std::make_unique<Ogre::Root>("", "", "");
        root_->loadPlugin(ORRERY_OGRE_PLUGIN);
        root_->setRenderSystem(root_->getAvailableRenderers().front());
        root_->initialise(false);
        window_ = root_->createRenderWindow("swarm", pictureSize.x, pictureSize.y, false);

        Ogre::SceneManager* scene = root_->createSceneManager();
        Ogre::Camera* camera = scene->createCamera("camera");
        scene->getRootSceneNode()->attachObject(camera);
        camera->setFOVy(Ogre::Degree{swarmCamera.fovDegrees});
        camera->setAspectRatio(float{pictureSize.x} / pictureSize.y);
        camera->setNearClipDistance(swarmCamera.nearDistance);
        camera->setFarClipDistance(swarmCamera.farDistance);
        window_->addViewport(camera);

        addCubeMesh();
        addMaterials();
        scene->createInstanceManager("cubes", "cube", group, Ogre::InstanceManager::HWInstancingBasic,
                                     std::min(instancesPerBatch, cubes_.size() / cubeColors.size() + 1));
        // A batch at a time, so that the entities of each lie together in memory.
        std::sort(cubes_.begin(), cubes_.end(), [](const Cube& a, const Cube& b) { return a.material < b.material; });
        for (const Cube& cube : cubes_)
            entities_.push_back(scene->createInstancedEntity(std::to_string(cube.material), "cubes"));
    }

    void frame() override {
        for (std::size_t i = 0; i < cubes_.size(); ++i) {
            Cube& cube = cubes_[i];
            cube.position += cube.step;
            cube.heading += turnPerFrame;
            entities_[i]->setPosition(toOgre(cube.position), false);
            entities_[i]->setOrientation({std::cos(cube.heading / 2), 0, std::sin(cube.heading / 2), 0});
        }
        root_->_fireFrameStarted();
        window_->update(false); // like the others, it presents nothing
        root_->_fireFrameRenderingQueued();
        root_->_fireFrameEnded();
        glFinish();
    }

    orrery::Image picture() override {
        orrery::Image image{pictureSize};
        const Ogre::PixelBox pixels{pictureSize.x, pictureSize.y, 1, Ogre::PF_BYTE_RGBA, &image.at(0, 0)};
        window_->copyContentsToMemory(pixels, pixels, Ogre::RenderTarget::FB_BACK);
        return image;
    }

    std::map<std::string, std::size_t> counts() const override {
        return {{"draw_calls", window_->getStatistics().batchCount}};
    }

private:
    std::vector<Cube> cubes_;
    Ogre::LogManager logs_; ///< keeps it quiet
    std::unique_ptr<Ogre::Root> root_;
    Ogre::RenderWindow* window_ = nullptr;
    std::vector<Ogre::InstancedEntity*> entities_;
};

} // namespace

MadeSwarm ogreSwarm(const std::vector<Cube>& cubes) {
    try {
        return std::unique_ptr<SwarmProgram>{std::make_unique<OgreSwarm>(cubes)};
    } catch (const Ogre::Exception& error) {
        return orrery::fail("OGRE did not start: ", error.getDescription());
    }
}

} // namespace bench
