// A QEMU plugin. At each sched_yield, it prints how many instructions have run since the last.
// The guest has one thread. Debian has no header for plugins, so this declares what it uses.
#include <cstddef>
#include <cstdint>
#include <iostream>

// NOLINTBEGIN(readability-identifier-naming): QEMU's names.
extern "C" {

using Id = std::uint64_t;
using Word = std::uint64_t;
struct qemu_plugin_tb;

std::size_t qemu_plugin_tb_n_insns(const qemu_plugin_tb* block);
void qemu_plugin_register_vcpu_tb_trans_cb(Id id, void (*onTranslation)(Id, qemu_plugin_tb*));
void qemu_plugin_register_vcpu_tb_exec_inline(qemu_plugin_tb* block, int operation, void* counter,
                                              Word amount);
void qemu_plugin_register_vcpu_syscall_cb(Id id,
                                          void (*onCall)(Id, unsigned, std::int64_t, Word, Word,
                                                         Word, Word, Word, Word, Word, Word));

int qemu_plugin_version = 1;

int qemu_plugin_install(Id id, const void* /*info*/, int /*argc*/, char** /*argv*/) {
  constexpr int kAdd = 0;
  constexpr std::int64_t kYieldOnArm = 124;
  static std::uint64_t instructions = 0;
  qemu_plugin_register_vcpu_tb_trans_cb(id, [](Id, qemu_plugin_tb* block) {
    qemu_plugin_register_vcpu_tb_exec_inline(block, kAdd, &instructions,
                                             qemu_plugin_tb_n_insns(block));
  });
  qemu_plugin_register_vcpu_syscall_cb(id, [](Id, unsigned, std::int64_t number, auto...) {
    if (number == kYieldOnArm) {
      std::cerr << instructions << " instructions\n";
      instructions = 0;
    }
  });
  return 0;
}
}
// NOLINTEND(readability-identifier-naming)
