#include <nanobind/stl/string.h>

#include "core/errors.hpp"
#include "core/version.hpp"
#include "python/bindings.hpp"

namespace nb = nanobind;

NB_MODULE(_core, module) {  // NOLINT(performance-unnecessary-value-param): the macro's own.
  module.attr("version") = sheetlab::version();
  const nb::exception<sheetlab::InputError> bad_input(module, "InputError");
  const nb::exception<sheetlab::Refusal> refusal(module, "Refusal");
  // A message may quote a file's bytes or name, which need be no UTF-8.
  nb::register_exception_translator(
      [](const std::exception_ptr& pointer, void* payload) {
        try {
          std::rethrow_exception(pointer);
        } catch (const sheetlab::Error& error) {
          const bool is_refusal = dynamic_cast<const sheetlab::Refusal*>(&error) != nullptr;
          const nb::object kind =
              nb::handle(static_cast<PyObject*>(payload)).attr(is_refusal ? "Refusal" : "InputError");
          PyErr_SetObject(kind.ptr(), nb::bytes(error.what()).ptr());
        }
      },
      module.ptr());
  sheetlab::python::bind_jobs(module);
  sheetlab::python::bind_arrays(module);
}
