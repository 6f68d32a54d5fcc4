// The swarm in OpenSceneGraph: a transform node for each cube, over eight shared geodes with vertex buffer objects and
// shared state sets. Near and far are fixed, so that it need not compute them.
#include "desktop_gl.hpp"

#include <orrery/assets/mesh_builder.hpp>

#include <osg/Geode>
#include <osg/Geometry>
#include <osg/Material>
#include <osg/MatrixTransform>
#include <osgViewer/Viewer>

namespace bench {
namespace {

osg::Vec3 toOsg(orrery::Vec3 v) {
    return {v.x, v.y, v.z};
}

osg::ref_ptr<osg::Geometry> cubeGeometry() {
    const orrery::Mesh mesh = orrery::MeshBuilder{}.box({1, 1, 1}).mesh();
    const osg::ref_ptr<osg::Vec3Array> positions = new osg::Vec3Array;
    const osg::ref_ptr<osg::Vec3Array> normals = new osg::Vec3Array;
    for (const orrery::Vertex& vertex : mesh.vertices) {
        positions->push_back(toOsg(vertex.position));
        normals->push_back(toOsg(vertex.normal));
    }
    osg::ref_ptr<osg::Geometry> geometry = new osg::Geometry;
    geometry->setVertexArray(positions);
    geometry->setNormalArray(normals, osg::Array::BIND_PER_VERTEX);
    geometry->addPrimitiveSet(new osg::DrawElementsUShort(GL_TRIANGLES, mesh.indices.begin(), mesh.indices.end()));
    geometry->setUseDisplayList(false);
    geometry->setUseVertexBufferObjects(true);
    return geometry;
}

class OsgSwarm final : public SwarmProgram {
public:
    explicit OsgSwarm(std::vector<Cube> cubes) : cubes_(std::move(cubes)) {
        const osg::ref_ptr<osg::Geometry> geometry = cubeGeometry();
        std::vector<osg::ref_ptr<osg::Geode>> geodes;
        for (const orrery::Color color : cubeColors) {
            const osg::ref_ptr<osg::Material> material = new osg::Material;
            material->setDiffuse(osg::Material::FRONT, {color.r, color.g, color.b, 1});
            material->setAmbient(osg::Material::FRONT, {color.r, color.g, color.b, 1});
            geodes.emplace_back(new osg::Geode)->addDrawable(geometry);
            geodes.back()->getOrCreateStateSet()->setAttribute(material);
        }

        const osg::ref_ptr<osg::Group> root = new osg::Group;
        root->getOrCreateStateSet()->setMode(GL_CULL_FACE, osg::StateAttribute::ON);
        for (const Cube& cube : cubes_) {
            nodes_.emplace_back(new osg::MatrixTransform)->addChild(geodes[cube.material]);
            root->addChild(nodes_.back());
        }

        viewer_.setUseConfigureAffinity(false); // or it pins this thread, and all that it starts, to one core
        viewer_.setThreadingModel(osgViewer::Viewer::SingleThreaded);
        viewer_.setUpViewerAsEmbeddedInWindow(0, 0, pictureSize.x, pictureSize.y);
        osg::Camera* camera = viewer_.getCamera();
        camera->setClearColor({0, 0, 0, 1});
        camera->setComputeNearFarMode(osg::CullSettings::DO_NOT_COMPUTE_NEAR_FAR);
        camera->setCullingMode(osg::CullSettings::VIEW_FRUSTUM_SIDES_CULLING); // small cubes are drawn too
        camera->setProjectionMatrixAsPerspective(swarmCamera.fovDegrees, double{pictureSize.x} / pictureSize.y,
                                                 swarmCamera.nearDistance, swarmCamera.farDistance);
        camera->setViewMatrix(osg::Matrix::identity());
        viewer_.setSceneData(root);
        viewer_.realize();
    }

    void frame() override {
        for (std::size_t i = 0; i < cubes_.size(); ++i) {
            Cube& cube = cubes_[i];
            cube.position += cube.step;
            cube.heading += turnPerFrame;
            const float c = std::cos(cube.heading);
            const float s = std::sin(cube.heading);
            nodes_[i]->setMatrix(
                {c, 0, -s, 0, 0, 1, 0, 0, s, 0, c, 0, cube.position.x, cube.position.y, cube.position.z, 1});
        }
        viewer_.frame();
        glFinish();
    }

    orrery::Image picture() override { return DesktopGl::readPicture(); }

private:
    DesktopGl gl_;
    std::vector<Cube> cubes_;
    std::vector<osg::ref_ptr<osg::MatrixTransform>> nodes_;
    osgViewer::Viewer viewer_;
};

} // namespace

MadeSwarm osgSwarm(const std::vector<Cube>& cubes) {
    return std::unique_ptr<SwarmProgram>{std::make_unique<OsgSwarm>(cubes)};
}

} // namespace bench
