#include "app/demo/gui.hpp"

#include <imgui.h>

#include <cstring>
#include <glm/common.hpp>

#if IMGUI_VERSION_NUM >= 18930
#include <imgui_impl_sdl2.h>
#else
#include <imgui_impl_sdl.h>
#endif

namespace sightline::app {
namespace {

void set_style() {
  ImGuiStyle& style = ImGui::GetStyle();
  style.WindowBorderSize = 0;
  style.WindowPadding = {10, 8};
  style.ItemSpacing = {6, 4};
  style.ScrollbarSize = 10;
  // SDL's software renderer rounds corners to whole pixels, which makes a mess of feathered edges.
  style.AntiAliasedLines = false;
  style.AntiAliasedFill = false;
  const auto paint = [&](std::initializer_list<ImGuiCol> parts, ImU32 color) {
    for (const ImGuiCol part : parts) style.Colors[part] = ImColor(color);
  };
  paint({ImGuiCol_WindowBg, ImGuiCol_PopupBg}, IM_COL32(20, 21, 28, 255));
  paint({ImGuiCol_FrameBg, ImGuiCol_Header}, IM_COL32(38, 41, 54, 255));
  paint({ImGuiCol_Button, ImGuiCol_FrameBgHovered, ImGuiCol_HeaderHovered}, IM_COL32(56, 60, 80, 255));
  paint({ImGuiCol_ButtonHovered, ImGuiCol_FrameBgActive, ImGuiCol_HeaderActive}, IM_COL32(78, 84, 110, 255));
  paint({ImGuiCol_ButtonActive, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive}, IM_COL32(168, 108, 44, 255));
  paint({ImGuiCol_CheckMark, ImGuiCol_PlotLines}, IM_COL32(255, 176, 84, 255));
  paint({ImGuiCol_TextDisabled}, IM_COL32(150, 154, 170, 255));
}

}  // namespace

Gui::Gui(RenderTarget& target) : target_(target) {
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
#if IMGUI_VERSION_NUM >= 18700
  ImGui::GetIO().ConfigInputTrickleEventQueue = false;  // The demo paces the events itself.
#endif
  set_style();
  ImGui_ImplSDL2_InitForOpenGL(target.window(), nullptr);  // It does nothing particular to OpenGL.

  unsigned char* pixels = nullptr;
  glm::ivec2 size(0);
  ImGui::GetIO().Fonts->GetTexDataAsRGBA32(&pixels, &size.x, &size.y);
  Bitmap font;
  font.reset(size);
  std::memcpy(static_cast<void*>(font.pixels.data()), pixels, font.pixels.size() * sizeof(Pixel));
  target.upload(Texture::font, font);
}

Gui::~Gui() {
  ImGui_ImplSDL2_Shutdown();
  ImGui::DestroyContext();
}

void Gui::handle(const SDL_Event& event) { ImGui_ImplSDL2_ProcessEvent(&event); }

void Gui::begin_frame() {
  ImGui_ImplSDL2_NewFrame();
  ImGui::NewFrame();
}

bool Gui::typing() const { return ImGui::GetIO().WantTextInput; }

void Gui::draw() {
  popup_open_ = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
  ImGui::Render();
  const ImDrawData& data = *ImGui::GetDrawData();
  const glm::vec2 size(target_.size());
  const glm::vec2 scale = size / glm::max(glm::vec2(data.DisplaySize.x, data.DisplaySize.y), 1.0F);
  const auto on_target = [&](float x, float y) {
    return glm::clamp(glm::vec2(x, y) * scale, glm::vec2(0), size);
  };
  for (int list = 0; list < data.CmdListsCount; ++list) {
    const ImDrawList& widgets = *data.CmdLists[list];
    for (const ImDrawCmd& command : widgets.CmdBuffer) {
      triangles_.clear();
      for (unsigned i = 0; i < command.ElemCount; ++i) {
        const ImDrawVert& vertex = widgets.VtxBuffer[widgets.IdxBuffer[int(command.IdxOffset + i)]];
        triangles_.push_back({glm::vec2(vertex.pos.x, vertex.pos.y) * scale,
                              {vertex.uv.x, vertex.uv.y},
                              Pixel(vertex.col >> IM_COL32_R_SHIFT, vertex.col >> IM_COL32_G_SHIFT,
                                    vertex.col >> IM_COL32_B_SHIFT, vertex.col >> IM_COL32_A_SHIFT)});
      }
      const ImVec4& clip = command.ClipRect;
      target_.draw(Texture::font, Blend::over, triangles_,
                   {on_target(clip.x, clip.y), on_target(clip.z, clip.w)});
    }
  }
}

}  // namespace sightline::app
