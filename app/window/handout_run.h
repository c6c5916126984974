#pragma once

namespace toroscope {

struct WindowArguments;

/// --export to a web page or to Moodle XML, or --export-site. Needs the QApplication. It prints the
/// paths written, with progress on standard error, and throws InputError.
void runHandoutExport(const WindowArguments& arguments);

} // namespace toroscope
