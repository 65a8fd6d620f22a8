"""The tslex command."""

import contextlib
import json
import os
import pickle
import pty
import random
import re
import resource
import struct
import subprocess
import zipfile

from command import CODE, TSLEX, CommandTest, archive, limited
from scratch import BUILD, VERSION

from tools.support.shell import ROOT, attempt, run


class Tokens(CommandTest):
    def test_prints_line_column_kind_and_text(self) -> None:
        expected = (
            "1:1\tident\té\n1:3\tis not\tis not\n2:1\tindent\t \n2:2\tstring_literal\t'\\x1B'\n"
        )
        expected += "3:1\tnewline\t\n3:1\tdedent\t\n3:1\teof\t\n"
        self.assertEqual(
            self.tslex("tokens", "-", stdin="é is not\n '\x1b'\n".encode()), (0, expected, "")
        )

    def test_json_is_valid_whatever_the_bytes(self) -> None:
        name = os.fsdecode(b'odd"\n\xff.py')
        self.write(name, b'\xef\xbb\xbfa -> """\xff\x7f\xc2\x9b\n\\""""')
        status, out, _ = self.tslex("tokens", "--format=jsonl", name)
        tokens = [json.loads(line) for line in out.splitlines()]
        self.assertEqual(status, 0)
        arrow = {
            "file": 'odd"\n\ufffd.py',
            "kind": "arrow",
            "start": 5,
            "end": 7,
            "line": 1,
            "column": 3,
            "text": "->",
        }
        self.assertEqual(tokens[1], arrow)
        self.assertEqual(tokens[2]["text"], '"""\ufffd\x7f\x9b\n\\""""')
        self.assertEqual((tokens[3]["kind"], tokens[3]["line"]), ("eof", 2))

    def test_goes_on_after_an_error_and_names_each_file(self) -> None:
        self.write("a.py", "x $")
        self.write("b.py", "y")
        status, out, err = self.tslex("tokens", "a.py", "b.py")
        self.assertEqual(
            (status, out), (1, "a.py:1:1\tident\tx\nb.py:1:1\tident\ty\nb.py:1:2\teof\t\n")
        )
        self.assertIn("a.py:1:3: error: ", err)

    def test_reads_only_the_code_of_an_archive(self) -> None:
        members = {
            "model/data/0": b"WEIGHTS",
            CODE: "x",
            f"{CODE}.debug_pkl": b"\x80",
            "model/extra/code/a.py": "$",
        }
        # The weights no longer match their checksum, which reading them would show.
        data = archive(members, zipfile.ZIP_STORED).replace(b"WEIGHTS", b"DAMAGED")
        self.write("m.ptl", data)
        for path, name in (("m.ptl", "m.ptl"), ("-", "<stdin>")):
            expected = f"{name}/{CODE}:1:1\tident\tx\n{name}/{CODE}:1:2\teof\t\n"
            self.assertEqual(self.tslex("tokens", path, stdin=data), (0, expected, ""))

    def test_reads_the_code_in_a_package(self) -> None:
        self.write("p.pt", archive({"p/.data/ts_code/code/a.py": "x", "p/module.py": "$"}))
        self.assertEqual(self.tslex("tokens", "p.pt")[1].count("/a.py:1:"), 2)

    def test_a_long_string_takes_no_more_memory(self) -> None:
        self.write("long.py", "'" + "\x01é" * 10_000_000 + "'")
        script = f"cat long.py | {TSLEX} tokens --format=jsonl - | head -1 > out"
        run("sh", "-c", f"ulimit -d 50000; {script}", cwd=self.folder)
        token = json.loads((self.folder / "out").read_text())
        self.assertEqual(token["text"], (self.folder / "long.py").read_text())

    def test_a_closed_pipe_is_quiet_and_a_full_disk_is_not(self) -> None:
        big = self.write("big.py", "a = b\n" * 100_000)
        for trap in ("", "trap '' PIPE;"):
            self.assertEqual(
                run("sh", "-c", f"{trap} {TSLEX} tokens {big} | head -1"), "1:1\tident\ta"
            )
        done = attempt("sh", "-c", f"{TSLEX} tokens {big} > /dev/full")
        self.assertEqual(
            (done.returncode, done.stdout), (2, "tslex: cannot write: No space left on device\n")
        )


class Check(CommandTest):
    def rules(self, text: str) -> list[str]:
        _, out, _ = self.tslex("check", "-", stdin=text.encode())
        return [
            " ".join(found)
            for found in re.findall(r"^<stdin>:(\d+:\d+): warning: .*\[(.*)\]$", out, re.M)
        ]

    def test_an_error_reads_as_a_compilers_does(self) -> None:
        self.write("a.py", "x\r\n\ty = '模' $ z\r\n")
        cause = "expected a valid token but found '$': no token starts with this character"
        expected = f"a.py:2:10: error: {cause}\n   y = '模' $ z\n            ^\n"
        self.assertEqual(self.tslex("check", "a.py"), (1, expected, ""))

    def test_a_long_line_is_cut_around_the_caret(self) -> None:
        _, out, _ = self.tslex("check", "-", stdin=("'é'," * 9999 + "$" + "é" * 9999).encode())
        _, line, caret = out.splitlines()
        self.assertLess(len(line), 220)
        self.assertEqual(line[caret.index("^")], "$")

    def test_warns_at_each_place_that_pytorch_reads_otherwise(self) -> None:
        for text, expected in {
            "a is note": ["1:3 word-boundary"],
            "not inplace or not in_x": ["1:1 word-boundary", "1:16 word-boundary"],
            "a is  not b": ["1:3 two-word-spacing"],
            "a\ngröße": ["2:1 non-ascii-names"],
            "a \\\r\nb # \\\r\n": ["1:3 line-ends"],
            "a \\\r\n$": ["1:3 line-ends"],
            "\ufeffa": ["1:1 byte-order-mark"],
            "a\n b # c": ["2:7 last-line"],
            "a  # type: ignore\n": ["1:4 type-ignore"],
            "(a))\nb": ["1:4 stray-bracket"],
            "a" + "\n" * 20_000 + "b": ["1:2 recursion"],
            # What the messages advise, and what only looks alike.
            "a is (note) or not (inplace)\n b '\\x00 é' # c # type: ignore é\n": [],
        }.items():
            self.assertEqual(self.rules(text), expected, text[:40])

    def test_warns_exactly_where_the_two_lexers_part(self) -> None:
        pieces = [
            "is",
            "not",
            "in",
            "e",
            " ",
            " ",
            "\n",
            "\n ",
            "\\\n",
            "\\\r\n",
            "(a ",
            "#",
            "# type:",
            "ignore",
            "é",
        ]
        chance = random.Random(1)
        for number in range(3000):
            self.write(f"{number}.py", "".join(chance.choices(pieces, k=chance.randint(1, 7))))
        compared = attempt(BUILD / "tests/tslex_diff", ".", cwd=self.folder).stdout
        out = self.tslex("check", ".", "--include", "*.py")[1]
        differing, warned, refused = (
            set(re.findall(rf"^\./(\d+\.py):\d+:\d+:{ending}", text, re.M))
            for text, ending in ((compared, "$"), (out, " warning"), (out, " error"))
        )
        self.assertGreater(len(differing - refused), 500)
        self.assertEqual(warned - refused, differing - refused)

    def test_syntax_and_escapes_are_checked_only_as_a_script(self) -> None:
        for body, finding in (
            (r"'\\x \' \" \a\b\f\n\t\v \101 \377'", None),
            (
                r"f(1, '\x41')",
                r"2:8: error: PyTorch refuses the escape `\\x`; .* \[string-escape\]",
            ),
            (r"'\é'", r"2:3: error: PyTorch refuses the escape `\\é`"),
            ("x = (1 2)", r"2:10: error: expected \) but found 'number' \[syntax\]"),
        ):
            text = f"def f():\n  {body}\n".encode()
            self.assertEqual(self.tslex("check", "-", stdin=text), (0, "", ""))
            status, out, _ = self.tslex("check", "--as=script", "-", stdin=text)
            self.assertEqual(status, int(bool(finding)))
            self.assertRegex(out, finding or "^$")

    def test_a_warning_names_the_entry_points_that_it_concerns(self) -> None:
        self.assertIn("but not torch.jit.script", self.tslex("check", "-", stdin=b"a is note")[1])

    def test_json_lines_and_ignored_rules(self) -> None:
        self.write('a"\n.py', "é is note $")
        flags = ("--format=jsonl", "--ignore", "non-ascii-names")
        status, out, _ = self.tslex("check", *flags, 'a"\n.py', "absent")
        warning, error, failure = map(json.loads, out.splitlines())
        self.assertIn("is not", warning.pop("message"))
        place = {"file": 'a"\n.py', "member": None, "line": 1, "column": 3, "offset": 3}
        self.assertEqual(warning, place | {"severity": "warning", "rule": "word-boundary"})
        self.assertEqual((error["rule"], failure["rule"], status), (None, "unreadable", 2))
        both = "--ignore=non-ascii-names,word-boundary"
        self.assertEqual(self.tslex("check", both, "-", stdin="é is note".encode()), (0, "", ""))

    def test_names_a_graph_node_with_no_outputs(self) -> None:
        for body in (
            "  %b : int = f()\n   = g()\n  return (%b)\n",
            "   = g()\n  return (%a)\n",
            "  = g()\n  return (%a)\n",
            "  %b : int = f()\n    block0():\n      -> ()\n   = g()\n  return (%b)\n",
        ):
            status, out, _ = self.tslex(
                "check", "-", stdin=f"# {'-' * 80}\ngraph(%a):\n{body}".encode()
            )
            self.assertEqual(status, 1)
            for headline in out.splitlines()[::3]:
                self.assertIn("a graph node with no outputs", headline)

    def test_a_flood_of_warnings_is_counted(self) -> None:
        _, out, _ = self.tslex("check", "-", stdin="é\n".encode() * 250)
        self.assertEqual(out.count("warning:"), 100)
        self.assertIn("150 more findings", out)

    def test_walks_folders_in_order_past_bad_files(self) -> None:
        for number in range(300):
            self.write(f"src/{number % 7}/{number:03}.py", "$" if number % 3 == 0 else "a\n")
        self.write("src/0/broken.pt", b"PK\x03\x04")
        self.write("src/notes.txt", "$")
        (self.folder / "src/loop").symlink_to(self.folder / "src")
        os.mkfifo(self.folder / "src/pipe.py")
        status, out, err = self.tslex("check", "src", "--include=*.py")
        names = re.findall(r"^(\S+):1:1: error", out, re.M)
        self.assertEqual((status, len(names), names), (2, 100, sorted(names)))
        self.assertRegex(err, r"^tslex: src/0/broken.pt: .*\nPassed over 1 file that.*\n$")

    def test_colour_and_progress_only_on_a_terminal(self) -> None:
        os.mkfifo(self.folder / "slow.py")
        # Opening the pipe waits for the command, so the pause starts after its clock has.
        script = f"(sleep 0.5; echo '$') > slow.py & exec {TSLEX} check slow.py"
        for no_color in ("", "1"):
            reader, terminal = pty.openpty()
            env = os.environ | {"TERM": "xterm", "NO_COLOR": no_color}
            subprocess.run(
                ["sh", "-c", script],
                stdout=terminal,
                stderr=terminal,
                cwd=self.folder,
                env=env,
                check=False,
            )
            # A terminal hands its output over in pieces, and fails once all has been read.
            os.close(terminal)
            shown = b""
            with contextlib.suppress(OSError):
                while piece := os.read(reader, 9999):
                    shown += piece
            self.assertIn(b"Checked 1 of 1 files", shown)
            self.assertEqual(b"\x1b[1;31merror:" in shown, not no_color)


class BadInput(CommandTest):
    def assert_refused(self, name: str, cause: str) -> None:
        for command in ("check", "tokens"):
            status, out, err = self.tslex(
                command, name, before=limited(resource.RLIMIT_DATA, 2**26)
            )
            self.assertEqual((status, out), (2, ""), name)
            self.assertRegex(err, f"^tslex: {name}: .*{cause}")

    def test_each_cause_is_named(self) -> None:
        model = archive({CODE: "x = 1\n"}, zipfile.ZIP_STORED)
        for name, content, cause in (
            ("cut.pt", model[:-30], "truncated"),
            ("weights.pt", archive({"model/data.pkl": b"."}), "checkpoint.*no TorchScript"),
            ("other.zip", archive({"a.txt": "a"}), "no TorchScript"),
            ("old.pt", pickle.dumps({}, 2), "checkpoint.*no TorchScript"),
            ("lfs.bin", "version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
            ("page.pth", "\n<!DOCTYPE html>", "a web page"),
            ("pointer.pt", b"version 1\n", "not a zip archive"),
            ("empty.pt", b"", "not a zip archive"),
            ("marked.py", "x = 1\n".encode("utf-16"), "UTF-16"),
            ("unmarked.py", "# x\nx = 1\n".encode("utf-16-le"), "UTF-16"),
            ("noise", b"$" + random.Random(1).randbytes(999).replace(b"\0", b""), "binary"),
            ("program", b"\x7fELF\2\1\1\0\0\0", "binary"),
        ):
            self.write(name, content)
            self.assert_refused(name, cause)
        self.assert_refused("missing.py", "No such file")
        self.assert_refused("/dev/zero", "binary")
        (self.folder / "none").mkdir()
        self.assertIn("a folder with no file", self.tslex("check", "none")[2])

    def test_a_zero_byte_in_a_string_is_text(self) -> None:
        self.assertEqual(self.tslex("check", "-", stdin=b"a = '\0'\n"), (0, "", ""))
        self.assertIn("<stdin>:2:1: error", self.tslex("check", "-", stdin=b"a = '\0'\n$")[1])

    def test_what_is_too_large_is_refused_in_little_memory(self) -> None:
        bomb = archive({CODE: b"\n" * (129 * 2**20)})
        self.write("bomb.pt", bomb)
        self.assert_refused("bomb.pt", "more than the limit of 128 MiB")
        self.write("liar.pt", bomb.replace(struct.pack("<I", 129 * 2**20), struct.pack("<I", 10)))
        self.assertIn("not the declared one", self.tslex("tokens", "liar.pt")[2])
        os.truncate(self.write("huge.py", "a" * 9000), 2**30 + 1)
        self.assert_refused("huge.py", "limit of 1 GiB")


class Usage(CommandTest):
    def test_help_and_version(self) -> None:
        for command, flag in (("check", "--ignore"), ("fix", "--output"), ("tokens", "--format")):
            status, out, _ = self.tslex(command, "--help")
            self.assertEqual((status, flag in out, f"  tslex {command} " in out), (0, True, True))
        self.assertEqual(self.tslex("--version"), (0, f"tslex {VERSION}\n", ""))

    def test_the_docs_have_every_kind_that_a_token_can_have(self) -> None:
        table = (ROOT / "lexer/include/tslex/core/token_table.h").read_text()
        spelled = re.findall(r'X\((TK_\w+), "[^"]*", "([^"]+)"\)', table)
        self.assertGreater(len(spelled), 50)
        page = (ROOT / "docs/tokenize.md").read_text().replace("\\|", "|")
        for kind, spelling in spelled:
            self.assertIn(f"`{spelling}` {kind}", page.replace("\n", " "))

    def test_the_docs_have_every_rule(self) -> None:
        known = re.search(r"\{(.*)\}", self.tslex("check", "--ignore=?", "-")[2])
        assert known
        documented = re.findall(r"(?m)^\| ([a-z-]+) \|", (ROOT / "docs/rules.md").read_text())
        self.assertEqual(set(known[1].split(",")), set(documented))

    def test_wrong_usage_exits_with_2(self) -> None:
        for line in (
            "",
            "lex -",
            "check",
            "check - -",
            "check --fast -",
            "check -\x1b[2J",
            "--flagfile=- check -",
            "tokens --format=xml -",
            "tokens - --format",
            "--format -- check",
            "check --ignore=nothing -",
            "check --as=graph -",
            "fix a.pt",
        ):
            status, out, err = self.tslex(*line.split())
            self.assertEqual((status, out, "--help" in err), (2, "", True), line)

    def test_a_variable_forces_a_kernel(self) -> None:
        for name in ("portable", ""):
            self.assertEqual(self.tslex("check", "-", env={"TSLEX_KERNEL": name})[0], 0)
        status, _, err = self.tslex("check", "-", env={"TSLEX_KERNEL": "abacus"})
        self.assertEqual((status, "TSLEX_KERNEL names no kernel" in err), (2, True))
