#include <fstream> // tinygltf 2.7 needs it, even without files, and leaves it out

#define TINYGLTF_IMPLEMENTATION
#include "tinygltf.hpp"
