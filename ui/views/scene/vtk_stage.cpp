#include "ui/views/scene/vtk_stage.h"

#include "ui/model/palette.h"
#include "ui/views/scene/offscreen_context.h"
#include "ui/views/scene/sketch.h"

#include <vtkActor.h>
#include <vtkCallbackCommand.h>
#include <vtkCamera.h>
#include <vtkCellArray.h>
#include <vtkFloatArray.h>
#include <vtkGenericOpenGLRenderWindow.h>
#include <vtkNew.h>
#include <vtkOpenGLPolyDataMapper.h>
#include <vtkOpenGLVertexBufferObject.h>
#include <vtkPointData.h>
#include <vtkPoints.h>
#include <vtkPolyData.h>
#include <vtkProperty.h>
#include <vtkRenderer.h>
#include <vtkTypeInt32Array.h>
#include <vtkUnsignedCharArray.h>

#include <algorithm>
#include <cstring>
#include <numeric>

namespace toroscope {
namespace {

template <typename Array, typename Tuple>
vtkNew<Array> vtkArrayOf(const std::vector<Tuple>& tuples, int components) {
    vtkNew<Array> array;
    array->SetNumberOfComponents(components);
    array->SetNumberOfTuples(std::ssize(tuples));
    std::memcpy(array->GetPointer(0), tuples.data(), tuples.size() * sizeof(Tuple));
    return array;
}

vtkNew<vtkPolyData> polyDataOf(const Mesh& mesh) {
    vtkNew<vtkPoints> points;
    points->SetData(vtkArrayOf<vtkFloatArray>(mesh.points, 3));
    std::vector<std::int32_t> corners(mesh.offsets.back());
    std::iota(corners.begin(), corners.end(), 0);
    vtkNew<vtkCellArray> polygons;
    polygons->SetData(vtkArrayOf<vtkTypeInt32Array>(mesh.offsets, 1).Get(),
                      vtkArrayOf<vtkTypeInt32Array>(corners, 1).Get());

    vtkNew<vtkPolyData> data;
    data->SetPoints(points);
    data->SetPolys(polygons);
    data->GetPointData()->SetScalars(vtkArrayOf<vtkUnsignedCharArray>(mesh.colours, 4));
    return data;
}

/// On Wayland, and on X with no GLX, Qt makes its context through EGL. The GLEW in VTK 9.1 then
/// finds every OpenGL function but reports failure, and VTK would try again for every frame.
class StageWindow : public vtkGenericOpenGLRenderWindow {
public:
    static StageWindow* New() {
        auto* window = new StageWindow;
        window->InitializeObjectBase();
        return window;
    }

    void OpenGLInitContext() override {
        // VTK prints only the errors that nobody observes.
        const vtkNew<vtkCallbackCommand> silence;
        const auto observer = AddObserver(vtkCommand::ErrorEvent, silence.Get());
        vtkGenericOpenGLRenderWindow::OpenGLInitContext();
        RemoveObserver(observer);
        Initialized = true;
    }

    /// VTK would ask the window's buffer, and on Wayland there is none. Its own has 8 bits each.
    int GetColorBufferSizes(int* rgba) override {
        std::fill_n(rgba, 4, 8);
        return 4 * 8;
    }
};

constexpr std::size_t kLayerCount = 6;

struct StageLayer {
    vtkNew<vtkRenderer> renderer;
    vtkNew<vtkOpenGLPolyDataMapper> mapper;
    vtkNew<vtkActor> actor;

    StageLayer() {
        mapper->SetColorModeToDirectScalars();
        mapper->SetVBOShiftScaleMethod(vtkOpenGLVertexBufferObject::DISABLE_SHIFT_SCALE);
        actor->SetMapper(mapper);
        actor->GetProperty()->LightingOff();
        // The sketch is already in blending order; VTK's translucent pass takes several times
        // longer.
        actor->ForceOpaqueOn();
        renderer->AddActor(actor);
        renderer->AutomaticLightCreationOff();
        renderer->GetActiveCamera()->ParallelProjectionOn();
    }

    void aim(const Camera& from, const Shot& shot) const {
        const double reach = shot.reach;
        Vec3 focus = from.pointAt({shot.viewport.width() / 2, shot.viewport.height() / 2});
        focus = focus + from.toward * from.nearness({});
        const Vec3 eye = focus + from.toward * (reach + 1);

        vtkCamera* camera = renderer->GetActiveCamera();
        camera->SetFocalPoint(focus.values.data());
        camera->SetPosition(eye.values.data());
        camera->SetViewUp(from.up.values.data());
        camera->SetParallelScale(shot.viewport.height() / 2 / from.scale);
        camera->SetClippingRange(1, 2 * reach + 1);
    }
};

} // namespace

struct VtkStage::Pipeline {
    OffscreenContext context;
    vtkNew<StageWindow> window;
    std::array<StageLayer, kLayerCount> layers;
    vtkNew<vtkUnsignedCharArray> pixels;
    QSize size;
};

VtkStage::VtkStage() : m_pipeline(std::make_unique<Pipeline>()) {
    vtkGenericOpenGLRenderWindow* window = m_pipeline->window;
    window->SetOwnContext(0);
    window->SetIsCurrent(true);
    window->SetSupportsOpenGL(1);
    window->SetMultiSamples(0);
    window->SetFrameBlitModeToNoBlit();
    window->SwapBuffersOff(); // the picture is read from where it was drawn
    window->SetNumberOfLayers(kLayerCount);
    int index = 0;
    for (const StageLayer& layer : m_pipeline->layers) {
        layer.renderer->SetLayer(index++);
        window->AddRenderer(layer.renderer);
    }
    window->OpenGLInitContext();
    window->OpenGLInitState();
    window->SetReadyForRendering(true);
}

VtkStage::~VtkStage() {
    m_pipeline->context.makeCurrent();
    m_pipeline->window->Finalize();
}

void VtkStage::load(const Shot& shot, QSize pixels) {
    m_pipeline->context.makeCurrent();
    m_pipeline->size = pixels;
    m_pipeline->window->SetSize(pixels.width(), pixels.height());
    const QColor behind = colours().background;
    for (std::size_t index = 0; index < kLayerCount; ++index) {
        const StageLayer& layer = m_pipeline->layers[index];
        const bool empty = index >= shot.layers.size() || shot.layers[index].mesh().empty();
        layer.renderer->SetBackground(behind.redF(), behind.greenF(), behind.blueF());
        layer.renderer->SetDraw(index == 0 || !empty);
        layer.actor->SetVisibility(!empty);
        if (empty) continue;
        const Sketch& sketch = shot.layers[index];
        layer.mapper->SetInputData(polyDataOf(sketch.mesh()));
        layer.aim(sketch.camera(), shot);
    }
}

std::span<const std::uint8_t> VtkStage::render(QPointF shift) {
    const QSize size = m_pipeline->size;
    m_pipeline->context.makeCurrent();
    for (const StageLayer& layer : m_pipeline->layers)
        layer.renderer->GetActiveCamera()->SetWindowCenter(2 * shift.x() / size.width(),
                                                           2 * shift.y() / size.height());
    m_pipeline->window->Render();
    m_pipeline->window->GetRGBACharPixelData(0, 0, size.width() - 1, size.height() - 1, 0,
                                             m_pipeline->pixels);
    return {m_pipeline->pixels->GetPointer(0),
            static_cast<std::size_t>(m_pipeline->pixels->GetNumberOfValues())};
}

} // namespace toroscope
