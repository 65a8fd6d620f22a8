"""The single header in a PyTorch tree, and the refusal of a LibTorch that does not match."""

import re
import shutil

from scratch import BUILD, LIBTORCH, ScratchTest
from test_package import CONSUMER, KINDS, TEXT

from tools import install
from tools.header import HEADER, single_header
from tools.shell import ROOT, Failure, Word, run

STRICT = ("-Wall", "-Wextra", "-Wshadow", "-Wconversion", "-Wpedantic", "-Werror")
INCLUDE, LINK = install.compiler_flags(LIBTORCH)

# The shape of what PyTorch's lexer.cpp defines.
OUT_OF_LINE = """
#include <torch/csrc/jit/frontend/lexer.h>
namespace torch::jit {
bool SharedParserData::isUnary(int kind, int* prec) { return (*prec = kind) == TK_NOT; }
bool SharedParserData::isBinary(int kind, int* prec) { return (*prec = kind) == TK_AND; }
C10_EXPORT int stringToKind(const std::string& str) { return str == valid_single_char_tokens; }
C10_EXPORT std::string kindToString(int kind) {
#define ROW(token, name, spelling) if (kind == token) return name spelling;
  TC_FORALL_TOKEN_KINDS(ROW)
  TORCH_CHECK(false, "unknown");
}
C10_EXPORT SharedParserData& sharedParserData() { static SharedParserData only; return only; }
}
"""


class SingleHeader(ScratchTest):
    def check(self, compiler: str, standard: str) -> None:
        tree = self.folder / "include"
        for name in ("torch", "c10"):
            shutil.copytree(LIBTORCH / "include" / name, tree / name)
        (tree / HEADER).write_text(single_header())
        flags: list[Word] = [f"-std={standard}", "-isystem", tree, *INCLUDE]
        run(compiler, *flags, CONSUMER / "dropin.cpp", "-o", self.folder / "consumer", *LINK)
        self.assertEqual(run(self.folder / "consumer", TEXT), KINDS)
        # Found through -I, the same file is subject to warnings.
        self.write(f"strict/{HEADER}", single_header())
        sources = (CONSUMER / "dropin.cpp", self.write("lexer.cpp", OUT_OF_LINE))
        run(compiler, *flags, "-Istrict", *STRICT, "-O2", "-c", *sources, cwd=self.folder)

    def test_gcc_cxx17(self) -> None:
        self.check("g++", "c++17")

    def test_gcc_cxx20(self) -> None:
        self.check("g++", "c++20")

    def test_clang_cxx17(self) -> None:
        self.check("clang++", "c++17")

    def test_clang_cxx20(self) -> None:
        self.check("clang++", "c++20")


class Symbols(ScratchTest):
    def symbols(self, *flags: Word) -> list[str]:
        program = self.folder / "dropin.o"
        source = CONSUMER / "dropin.cpp"
        run("g++", "-std=c++20", *flags, *INCLUDE, "-c", source, "-o", program)
        return run(
            "nm", "--demangle", "--defined-only", "--format=just-symbols", program
        ).splitlines()

    def test_no_function_can_replace_pytorchs_or_add_a_static_initializer(self) -> None:
        ours, stock = self.symbols(f"-I{ROOT}/lexer/torch/include"), self.symbols()
        pattern = r"torch::jit::(Lexer|Token|SharedParserData)::"
        shared = {name for name in set(ours) & set(stock) if re.match(pattern, name)}
        # What the compiler writes from the members alone is the same code on both sides.
        self.assertEqual(
            {name for name in shared if not re.search(r"~|&&\)|const&\)$", name)}, set()
        )
        self.assertTrue(any(re.match(pattern, name) for name in ours))
        self.assertEqual([name for name in ours if "guard variable for tslex" in name], [])

    def test_the_prebuilt_library_exports_no_inline_lexer_function(self) -> None:
        library = re.search(r"=> (\S*libtorch_cpu\S*)", run("ldd", BUILD / "tests/boundary_tests"))
        assert library
        weak = r" W _ZN?K?5torch3jit(5Lexer|5Token|16SharedParserData)"
        self.assertNotRegex(run("nm", "--dynamic", library[1]), weak)


class OtherLibTorch(ScratchTest):
    def compile_against(self, header: str, old: str, new: str) -> None:
        text, count = re.subn(old, new, (LIBTORCH / "include" / header).read_text(), count=1)
        self.assertEqual(count, 1)
        shutil.rmtree(self.folder / "changed", ignore_errors=True)
        self.write(f"changed/{header}", text)
        run(
            *("g++", "-std=c++20", "-fsyntax-only", f"-I{ROOT}/lexer/torch/include"),
            *(f"-isystem{self.folder}/changed", *INCLUDE),
            CONSUMER / "dropin.cpp",
        )

    def test_another_layout_is_refused(self) -> None:
        for old, new, message in (
            (r"(size_t nesting)", r"int added; \1", "Lexer::nesting has another type or offset"),
            (r"vector<\w+> indent_stack", "vector<long> indent_stack", "Lexer::indent_stack has"),
            (r"(SharedParserData& shared;)", r"\1 int added;", "Lexer has another size"),
            (r"(SourceRange range;)", r"\1 int added;", "Token has another size"),
        ):
            with self.assertRaisesRegex(
                Failure, f"tslex does not support this LibTorch: {message}"
            ):
                self.compile_against(HEADER, old, new)

    def test_other_kinds_are_refused(self) -> None:
        for old, new in ((r"(_\(TK_WITH,)", r'_(TK_NEW, "new", "") \1'), ('"<=>"', '"<~>"')):
            with self.assertRaisesRegex(Failure, "its token kinds differ"):
                self.compile_against(HEADER, old, new)

    def test_a_newer_header_that_matches_is_accepted(self) -> None:
        self.compile_against(HEADER, r"(bool nextIf)", r"int aNewMethod() { return 1; } \1")
