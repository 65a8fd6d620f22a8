"""Header hygiene, the single header, and the ABI checks against a changed LibTorch."""

import re
import shutil

from scratch import BUILD, LIBTORCH, VERSION, ScratchTest, loaded_libtorch
from test_package import CONSUMER, KINDS, TEXT

from tools.commands.header import single_header
from tools.support import footprint, install, planting
from tools.support.footprint import DROPIN, HEADER
from tools.support.shell import ROOT, Failure, Word, run

STRICT = ("-Wall", "-Wextra", "-Wshadow", "-Wconversion", "-Wpedantic", "-Werror")
INCLUDE, LINK = install.compiler_flags(LIBTORCH)
FRONTEND = (LIBTORCH / "include" / HEADER).parent
IS_SINCE_2_8 = "IteratorImpl" in (FRONTEND / "source_range.h").read_text()


class SingleHeader(ScratchTest):
    def check(self, compiler: str, standard: str) -> None:
        tree = self.folder / "include"
        for name in ("torch", "c10"):
            shutil.copytree(LIBTORCH / "include" / name, tree / name)
        (tree / HEADER).write_text(single_header(FRONTEND))
        flags: list[Word] = [f"-std={standard}", "-isystem", tree, *INCLUDE]
        run(compiler, *flags, CONSUMER / "dropin.cpp", "-o", self.folder / "consumer", *LINK)
        self.assertEqual(run(self.folder / "consumer", TEXT), KINDS)
        # Found through -I, the same file is subject to warnings.
        self.write(f"strict/{HEADER}", single_header(FRONTEND))
        source = CONSUMER / "dropin.cpp"
        run(compiler, *flags, "-Istrict", *STRICT, "-O2", "-c", source, cwd=self.folder)

    def test_gcc_cxx17(self) -> None:
        self.check("g++", "c++17")

    def test_gcc_cxx20(self) -> None:
        self.check("g++", "c++20")

    def test_clang_cxx17(self) -> None:
        self.check("clang++", "c++17")

    def test_clang_cxx20(self) -> None:
        self.check("clang++", "c++20")

    def test_a_keyword_is_one_row_of_the_table_at_the_top(self) -> None:
        text = single_header(FRONTEND)
        self.assertIn("#define TC_FORALL_TOKEN_KINDS(X)", "".join(text.splitlines()[:8]))
        self.assertEqual(text.count('"NoneType")'), 1)
        row = 'X(TK_PROP, "property", "")'
        self.write(HEADER, text.replace(row, 'X(TK_PROP, "property", "note")'))
        flags = ("-std=c++20", "-I.", *INCLUDE, CONSUMER / "dropin.cpp", "-o", "consumer")
        run("g++", *flags, *LINK, cwd=self.folder)
        self.assertEqual(run(self.folder / "consumer", "note notes"), "property;ident;eof;")

    def test_code_for_other_releases_is_left_out(self) -> None:
        before, since = "before LibTorch 2.8.", "from LibTorch 2.8 on."
        text = single_header(FRONTEND)
        self.assertEqual((before in text, since in text), (not IS_SINCE_2_8, IS_SINCE_2_8))
        self.assertNotRegex(text, "needs LibTorch 2.5|BESIDE_PREBUILT|Stock")
        anywhere = single_header(self.folder)
        self.assertEqual((before in anywhere, since in anywhere), (True, True))


class Guest(ScratchTest):
    def macros(self, *flags: Word) -> set[str]:
        source = self.write("user.cpp", f"#include <{HEADER}>\n")
        defined = run("g++", "-std=c++20", *flags, *INCLUDE, "-E", "-dM", source)
        return set(re.findall(r"^#define ([A-Za-z]\w*)", defined, re.MULTILINE))

    def test_one_macro_is_added_beside_the_version_and_none_is_lost(self) -> None:
        self.write(f"single/{HEADER}", single_header(FRONTEND))
        stock = self.macros()
        for ours in (DROPIN, f"-I{self.folder}/single"):
            added = self.macros(ours) - stock
            self.assertEqual(
                {name for name in added if not re.match("TORCH_(ABI_)?VERSION", name)},
                {"TSLEX_DROPIN"},
            )
            self.assertLessEqual(stock, self.macros(ours))

    def test_other_headers_of_tslex_can_come_before_or_after(self) -> None:
        ours = ["tslex/tokenize.h", "tslex/core/tokens.h"]
        for order in ([HEADER, *ours], [HEADER, *reversed(ours)], [*ours, HEADER]):
            text = "".join(f"#include <{name}>\n" for name in order)
            text += "#define ROW(kind, name, spelling) +1\n"
            text += "static_assert(TC_FORALL_TOKEN_KINDS(ROW) > 90);\n"
            flags = (DROPIN, f"-I{ROOT}/lexer/include", *INCLUDE, *STRICT)
            run("g++", "-std=c++20", "-fsyntax-only", *flags, self.write("user.cpp", text))

    def test_a_compiler_with_no_include_next(self) -> None:
        tree = shutil.copytree(ROOT / "lexer", self.folder / "lexer") / "torch/include"
        entry = self.folder / "lexer/include/tslex/torch/beside_prebuilt.h"
        entry.write_text(planting.edited(entry, "__has_include_next", "ABSENT"))
        program = self.folder / "consumer"
        source = CONSUMER / "dropin.cpp"
        run("g++", "-std=c++20", f"-I{tree}", *INCLUDE, source, "-o", program, *LINK)
        self.assertEqual(run(program, TEXT), KINDS)

    def test_using_a_lexer_adds_little_code(self) -> None:
        stock = footprint.cost("g++", footprint.USER, *INCLUDE).size
        ours = footprint.cost("g++", footprint.USER, DROPIN, *INCLUDE).size
        # Before 2.8 PyTorch's own lexer is smaller, and tslex's tables are not.
        self.assertLessEqual(ours / stock, footprint.MAX_SIZE_RATIO if IS_SINCE_2_8 else 2.5)

    def test_no_explicit_instantiation_is_a_definition(self) -> None:
        source = self.write("user.cpp", f"#include <{HEADER}>\n")
        text = run("g++", "-std=c++20", DROPIN, *INCLUDE, "-E", "-P", source)
        ours = re.findall(r"(\w*)\s*template struct (?:Expose|Check_)", text)
        self.assertEqual(set(ours), {"extern"})


class Symbols(ScratchTest):
    def symbols(self, compiler: str, *flags: Word) -> set[str]:
        """Return what a program that makes every call exports. At -O0, nothing is inlined."""
        program = self.folder / "driver.o"
        source = ROOT / "support/driver.cpp"
        run(
            compiler,
            "-std=c++20",
            *(f"-I{ROOT}/lexer/include", f"-I{ROOT}/lexer"),
            *flags,
            *INCLUDE,
            "-c",
            source,
            "-o",
            program,
        )
        return set(
            run("nm", "--demangle", "--defined-only", "--format=just-symbols", program).splitlines()
        )

    def test_every_symbol_has_the_version(self) -> None:
        tag = "v" + VERSION.replace(".", "_")
        # Token's implicit special members are the same in every lexer, so they need no ABI tag.
        implicit = (
            r"torch::jit::Token::(~Token\(\)|(Token|operator=)\(torch::jit::Token(&&| const&)\))"
        )
        ours = r"(\S+ )?(torch::jit::(Lexer|Token|SharedParserData)::|tslex::(?!support|reference))"
        for compiler in ("g++", "clang++"):
            names = self.symbols(compiler, DROPIN)
            own = {
                name for name in names if re.match(ours, name) and not re.fullmatch(implicit, name)
            }
            self.assertGreater(len(own), 50)
            self.assertEqual({name for name in own if tag not in name}, set())

    def test_there_is_no_static_initializer(self) -> None:
        def initializers(*flags: Word) -> list[str]:
            source = self.write("user.cpp", footprint.USER)
            run("g++", "-std=c++20", *flags, *INCLUDE, "-S", source, cwd=self.folder)
            assembly = (self.folder / "user.s").read_text()
            at_start = re.findall(r"(?ms)^_Z41__static_init\w+:$.*?\.cfi_endproc", assembly)
            lazy = re.findall(r"^_ZGV\w+:", assembly, re.MULTILINE)
            return [*lazy, *re.findall(r"\tcall\t(\S+)", "".join(at_start))]

        self.assertEqual(initializers(DROPIN), initializers())
        planted = self.write("planted.h", "int compute(); static int value = compute();")
        self.assertNotEqual(initializers(DROPIN, "-include", planted), initializers())

    def test_the_prebuilt_library_exports_no_inline_lexer_function(self) -> None:
        library = loaded_libtorch(BUILD / "tests/boundary_tests")
        weak = r" W _ZN?K?5torch3jit(5Lexer|5Token|16SharedParserData)"
        source = self.write("user.cpp", footprint.USER)
        run("g++", "-std=c++20", *INCLUDE, "-c", source, cwd=self.folder)
        self.assertRegex(run("nm", self.folder / "user.o"), weak)
        self.assertNotRegex(run("nm", "--dynamic", library), weak)


class OtherLibTorch(ScratchTest):
    def compile_against(self, header: str, old: str, new: str) -> None:
        text, count = re.subn(old, new, (LIBTORCH / "include" / header).read_text(), count=1)
        self.assertEqual(count, 1)
        shutil.rmtree(self.folder / "changed", ignore_errors=True)
        self.write(f"changed/{header}", text)
        run(
            *("g++", "-std=c++20", "-fsyntax-only", DROPIN),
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

    def test_a_header_that_gains_includes_is_accepted(self) -> None:
        gained = ("any", "regex", "future", "torch/csrc/jit/frontend/source_ref.h")
        includes = "".join(f"#include <{name}>\n" for name in gained)
        self.compile_against(HEADER, r"(#include <algorithm>)", includes + r"\1")
