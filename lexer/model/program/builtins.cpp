#include "builtins.h"

#include <algorithm>
#include <iterator>
#include <string>

#include "model/words.h"
#include "names.h"

namespace tslex::TSLEX_RELEASE::detail::saved {
namespace {

constexpr std::size_t kImportersCount = 13;
constexpr std::string_view kBuiltins[] = {
    // The importer's.
    "__torch__", "annotate", "awaitable", "CONSTANTS", "fork", "inf", "infj", "nan", "nanj", "ops",
    "torch", "unchecked_cast", "uninitialized",
    // The compiler's.
    "bool", "float", "getattr", "int", "isinstance", "print", "range", "sorted", "str"};

// `words` has a space on both sides of each.
bool isAmong(std::string_view word, std::string_view words) {
  return word.size() < words.size() && word.find(' ') == std::string_view::npos &&
         words.find(concat(' ', word, ' ')) != std::string_view::npos;
}

// Without the digits of a width, as in `UInt4` and `int16`, and what follows them.
std::string_view familyOf(std::string_view elementType) {
  return {elementType.begin(), std::find_if(elementType.begin(), elementType.end(), isDigit)};
}

bool isInTorchModule(std::string_view name) {
  if (constexpr std::string_view kStorage = "Storage"; name.ends_with(kStorage)) {
    return isAmong(familyOf(name.substr(0, name.size() - kStorage.size())),
                   " BComplex BFloat Bits Bool Byte Char ComplexDouble ComplexFloat ComplexHalf "
                   "Double Float Half Int Long QInt QUInt Short UInt ");
  }
  return isAmong(familyOf(name),
                 " bcomplex bfloat bit bits bool cdouble cfloat chalf complex device double float "
                 "half int long qint quint short uint per_channel_affine per_channel_symmetric "
                 "per_channel_affine_float_qparams per_tensor_affine per_tensor_symmetric ");
}

}  // namespace

const Builtins kImportersBuiltins = (Builtins{1} << kImportersCount) - 1;

Builtins builtinCalled(std::string_view name) {
  const auto* const found =
      std::find_if(std::begin(kBuiltins), std::end(kBuiltins), [&](std::string_view builtin) {
        return builtin.size() == name.size() && builtin[0] == name[0] && builtin == name;
      });
  return found == std::end(kBuiltins) ? 0 : Builtins{1} << (found - std::begin(kBuiltins));
}

bool isKeywordOnlyInPython(std::string_view name) {
  return isAmong(name, " async await except finally from lambda nonlocal try yield ");
}

bool isBuiltinType(std::string_view name) {
  if (name.ends_with("Tensor")) {
    const std::size_t start = name.starts_with("torch.") ? name.find('.') + 1 : 0;
    return name.substr(start) == "Tensor" ||
           isAmong(name.substr(start),
                   " BoolTensor ByteTensor CharTensor DoubleTensor FloatTensor "
                   "HalfTensor IntTensor LongTensor ShortTensor ");
  }
  return isAmong(name,
                 " int bool float NoneType None str Any Capsule complex Device Generator list "
                 "number Stream tuple ") ||
         (name.size() == 9 && name.starts_with("_size_") && name.ends_with("_t"));
}

bool isPickleBuiltin(std::string_view module, std::string_view name) {
  return module == "torch"
             ? isInTorchModule(name)
             : isAmong(concat(module, ':', name),
                       " torch._utils:_rebuild_tensor_v2 collections:OrderedDict "
                       "torch._utils:_rebuild_parameter torch._utils:_rebuild_qtensor "
                       "torch._utils:_rebuild_sparse_tensor torch._utils:_rebuild_tensor_v3 "
                       "torch._tensor:_rebuild_from_type_v2 torch.storage:UntypedStorage "
                       "torch.jit._pickle:build_boollist torch.jit._pickle:build_doublelist "
                       "torch.jit._pickle:build_intlist torch.jit._pickle:build_tensorlist "
                       "torch.jit._pickle:build_tensor_from_id torch.jit._pickle:restore_type_tag "
                       "torch.distributed.rpc:rref builtins:complex __main__:IntList "
                       "__main__:TensorID ");
}

bool isPyTorchsNamespace(std::string_view space) {
  return isAmong(space,
                 " prim aten __backends__ _c10d_functional _c10d_functional_autograd _caffe2 "
                 "_dtensor _inductor_test _nnapi _quantized _test c10d c10d_functional cuda "
                 "dist_c10d dist_rpc inductor metal metal_prepack mkl mkldnn mkldnn_prepacked "
                 "onednn prepacked profiler quantization quantized rnn sparse static_runtime "
                 "symm_mem vulkan vulkan_prepack xnnpack ");
}

}  // namespace tslex::TSLEX_RELEASE::detail::saved
