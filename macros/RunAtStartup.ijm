List.setCommands; if (List.get("GPU Filters Options...") != "") call("gpufilters.imagej.builtin.Acceleration.restore"); List.clear; // GPU Filters: accelerate_builtins
