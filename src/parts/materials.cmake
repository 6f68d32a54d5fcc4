orrery_add_optional_sources(render materials
    materials/catalog_materials.cpp materials/glass_layers.cpp materials/gpu_materials.cpp materials/material_block.cpp
    materials/material_plan.cpp materials/transparent_pass.cpp)
