#pragma once

#include "core/base/line_reader.h"
#include "core/machine/slurm/topology_file.h"

namespace toroscope {

// The two formats. Each reader throws InputError.

std::vector<ListedTopology> readTopologyConf(LineReader& reader, const std::filesystem::path& path);
std::vector<ListedTopology> readTopologyYaml(LineReader& reader);

/// A line that was pasted from a web page may have no-break spaces.
std::string withPlainSpaces(std::string_view line);

/// Whether a topology.conf might begin with this line, which is in lower case.
bool beginsTopologyConf(std::string_view line);

} // namespace toroscope
