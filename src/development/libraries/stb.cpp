// Debian's Dear ImGui leaves these to the program. Its libstb would bring an stb_image in place of the engine's own.
#define STB_RECT_PACK_IMPLEMENTATION
#include <stb_rect_pack.h>
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb_truetype.h>
