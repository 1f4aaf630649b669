#pragma once

#include <nanobind/nanobind.h>

namespace sheetlab::python {

void bind_jobs(nanobind::module_& module);
void bind_arrays(nanobind::module_& module);

}  // namespace sheetlab::python
