"""The tslex command on saved models and folders. tests/saved_models asks PyTorch itself."""

import json
import os
import pickle
import resource
import struct
import zipfile

from command import CODE, TSLEX, CommandTest, archive, limited, model

from tools.support.shell import run

BROKEN = "class M(Module):\n  def f(self, é: int):\n    pass\n"


class Folders(CommandTest):
    def test_models_are_known_by_content_and_the_rest_is_counted(self) -> None:
        for name in ("a.bin", "no extension", "b.py"):
            self.write(f"in/{name}", archive(model(BROKEN)))
        self.write("in/good.pt", archive(model()))
        self.write("in/graph.ir", "$")
        self.write("in/cut.bin", archive(model())[:-30])
        self.write("in/lfs.pth", "version https://git-lfs.github.com/spec/v1\n")
        self.write("in/empty.torchscript", "")
        passed_over = {
            "code.py": "a is note $",
            "weights.pt": archive({"model/data.pkl": b"."}),
            "old.pth": pickle.dumps({}, 2),
            "folders.pth": "/usr/lib\n",
            "index.html": "<html>",
            "source.zip": archive({"project/code/a.py": "$"}),
            "._good.pt": b"\0\5\26\7",
        }
        for name, content in passed_over.items():
            self.write(f"in/{name}", content)
        (self.folder / "in/dangling").symlink_to("nowhere")
        status, out, err = self.tslex("check", "in")
        found = [
            line.split("/")[1].split(":")[0] for line in out.splitlines() if ": error:" in line
        ]
        self.assertEqual((status, found), (2, ["a.bin", "b.py", "graph.ir", "no extension"]))
        *failures, clean, counted = err.splitlines()
        names = [line.split(": ")[1] for line in failures]
        self.assertEqual(names, ["in/cut.bin", "in/empty.torchscript", "in/lfs.pth"])
        self.assertRegex(clean, "^No fault found in 1 model. Not checked: types, and whether")
        self.assertRegex(counted, "^Passed over 8 files .* --include GLOB")
        self.assertIn(
            "in/code.py:1:3: warning", self.tslex("check", "in/", "--include", "c*.py")[1]
        )
        self.assertIn(f"in/good.pt/{CODE}:1:1\tclass", self.tslex("tokens", "in")[1])

    def test_a_glob_with_a_slash_is_for_the_path(self) -> None:
        self.write("in/a/x.py", "$")
        self.write("in/b/x.py", "$")
        out = self.tslex("check", "in", "--include", "b/*")[1]
        self.assertEqual(("in/a/" in out, "in/b/" in out), (False, True))

    def test_a_graph_is_not_read_as_a_script(self) -> None:
        self.write("in/a.ir", "graph():\n  return ()\n")
        self.write("in/b.py", "def f():\n  return a b\n")
        out = self.tslex("check", "in", "--as=script", "--include", "*.py")[1]
        self.assertEqual(("a.ir" in out, "b.py" in out), (False, True))

    def test_a_lexical_error_in_a_script_is_reported_once(self) -> None:
        self.write("a.py", "def f():\n  return $\n")
        self.assertEqual(self.tslex("check", "a.py", "--as=script")[1].count("error:"), 1)

    def test_an_operator_from_outside_is_noted_once(self) -> None:
        call = "  def f(self):\n    ops.my.fast()\n"
        self.write(
            "a.pt", archive(model(f"class M(Module):\n  a : __torch__.C\n{call}class C:\n{call}"))
        )
        self.assertEqual(self.tslex("check", "a.pt")[1].count("`my::fast`"), 1)

    def test_a_path_in_brackets_is_not_a_list(self) -> None:
        self.write("[a,b]", archive(model(BROKEN)))
        for name in ("a", "b"):
            self.write(name, archive(model()))
        status, out, err = self.tslex("check", "a", "[a,b]", "--format=jsonl", "b")
        self.assertEqual((status, out.count('"file":"[a,b]"')), (1, 2))
        self.assertRegex(err, "^No fault found in 2 models")

    def test_a_model_that_was_not_read_is_not_called_clean(self) -> None:
        self.write("a.pt", archive(model(BROKEN), zipfile.ZIP_BZIP2))
        status, out, err = self.tslex("check", "a.pt", "--ignore", "compression")
        self.assertEqual((status, "[not-checked]" in out, err), (0, True, ""))


class UnderLoad(CommandTest):
    def test_findings_are_not_hoarded(self) -> None:
        count = 10_000
        members = model(
            "class M(Module):\n" + "".join(f"  a{n} : __torch__.m{n}.C\n" for n in range(count))
        )
        body = "class C:\n  def f(self):\n" + "    é = 1\n" * 120
        members |= {f"model/code/__torch__/m{n}.py": body + f"    ö{n} = 1\n" for n in range(count)}
        self.write("many.pt", archive(members))
        status, out, err = self.tslex(
            "check", "many.pt", before=limited(resource.RLIMIT_DATA, 100_000_000)
        )
        self.assertEqual((status, err, out.count("error:")), (1, "", 100))
        self.assertIn("can repair it", out)

    def peak_memory(self, *arguments: str) -> int:
        """Return it in bytes. A child of this process would count what this one holds."""
        said = run(
            "sh",
            "-c",
            '/usr/bin/time -f %M "$@" 2>&1 | tail -1',
            "-",
            TSLEX,
            *arguments,
            cwd=self.folder,
        )
        return int(said) * 1024

    def test_memory_stays_within_the_manuals_figures(self) -> None:
        size, slack = 8_000_000, 64 * 2**20
        method = "class M(Module):\n  def f(self, é):\n    return ["
        for item in (
            "a,",
            "é,",
            "é.é,",
            "self.a.a,",
            "__torch__.a{},",
            "ops.a.b{}(),",
            "é.f(1,1),",
            "a{}é,",
        ):
            items = "".join(item.format(n) for n in range(size // len(item.format(10**6).encode())))
            self.write("code.pt", archive(model(f"{method}{items}]\n"), zipfile.ZIP_STORED))
            self.assertLess(self.peak_memory("check", "code.pt"), 11 * size + slack, item)
        for opcodes in (b"h\1", b"N", b"}", b"\x85", b"(", b"c\n\n", b"h\1\x85"):
            data = b"\x80\2(X\1\0\0\0aq\1" + opcodes * (size // len(opcodes)) + b"t."
            self.write("data.pt", archive(model(BROKEN) | {"model/constants.pkl": data}))
            self.assertLess(self.peak_memory("check", "data.pt"), 20 * size, opcodes)

    def test_want_of_memory_is_never_a_crash_or_a_verdict(self) -> None:
        for number in range(40):
            self.write(
                f"in/{number % 5}/{number}.pt",
                archive(model("class M(Module):\n" + "  a : int\n" * 30_000)),
            )
        seen = set()
        for kibibytes in range(8_000, 40_000, 250):
            status, out, err = self.tslex(
                "check", "in", before=limited(resource.RLIMIT_AS, kibibytes * 1024)
            )
            # Below some limit the loader, or the C++ runtime's own start, gives up first.
            if status in (0, 2) or seen:
                seen.add(status)
                self.assertEqual(out, "")
                for line in err.splitlines():
                    self.assertRegex(line, "out of memory$|Cannot allocate memory$|^No fault found")
        self.assertEqual(seen, {0, 2})


class Fix(CommandTest):
    def test_prints_each_new_name_and_leaves_the_input(self) -> None:
        data = archive(model(BROKEN))
        self.write("in.pt", data)
        said = "Renamed the argument `é` to `n_e9`.\nWrote out.pt.\n"
        self.assertEqual(self.tslex("fix", "in.pt", "-o", "out.pt"), (0, said, ""))
        self.assertEqual((self.folder / "in.pt").read_bytes(), data)
        self.assertIn("an exact copy", self.tslex("fix", "out.pt", "-o", "again.pt")[1])
        self.assertEqual(self.tslex("fix", "-", "-o", "piped.pt", stdin=data)[0], 0)
        self.assertEqual(
            len({(self.folder / name).read_bytes() for name in ("out.pt", "again.pt", "piped.pt")}),
            1,
        )

    def test_takes_a_chosen_name_and_lists_renamings_as_json(self) -> None:
        self.write("in.pt", archive(model(BROKEN)))
        fix = ("fix", "in.pt", "-o", "out.pt")
        status, out, err = self.tslex(*fix, "--rename", "é=size", "--format=jsonl")
        renaming = {"file": "in.pt", "role": "argument", "from": "é", "to": "size"}
        self.assertEqual((status, json.loads(out), err), (0, renaming, "Wrote out.pt.\n"))
        self.assertIn("\tsize\n", self.tslex("tokens", "out.pt")[1])
        for flags, cause in (
            (["--rename=é"], "takes OLD=NEW"),
            (["--rename=é=a", "--rename=é=b"], "given twice"),
            (["--rename=ö=a"], "nothing of that name"),
        ):
            status, out, err = self.tslex(*fix, *flags)
            self.assertEqual((status, out, cause in err), (2, "", True), err)

    def test_the_output_is_whole_or_untouched(self) -> None:
        self.write(
            "in.pt", archive({"model/data/0": bytes(1_000_000)} | model(BROKEN), zipfile.ZIP_STORED)
        )
        self.write("beyond.pt", archive(model(BROKEN + "  $\n")))
        self.write("text.py", "a")
        self.write("out.pt", "earlier")
        os.link(self.folder / "in.pt", self.folder / "same.pt")
        before = {file: file.read_bytes() for file in self.folder.iterdir()}
        for source, output, cause in (
            ("in.pt", "out.pt", "cannot write: File too large"),
            ("in.pt", "same.pt", "the output is the model itself"),
            ("in.pt", "absent/out.pt", "cannot write .*: No such file"),
            ("in.pt", "/dev/null", "must be a regular file"),
            ("beyond.pt", "out.pt", r"__torch__.py:4: expected a valid token but found '\$'"),
            ("in.pt", "out.ptl", "the model has no bytecode; name it .pt"),
            ("text.py", "out.pt", "not a saved model"),
        ):
            limit = limited(resource.RLIMIT_FSIZE, 500_000)
            status, out, err = self.tslex("fix", source, "-o", output, before=limit)
            self.assertEqual((status, out), (2, ""))
            self.assertRegex(err, f"^tslex: {source}: not repaired: .*{cause}")
            self.assertEqual({file: file.read_bytes() for file in self.folder.iterdir()}, before)

    def test_a_private_output_stays_private(self) -> None:
        self.write("in.pt", archive(model(BROKEN)))
        output = self.write("out.pt", "earlier")
        output.chmod(0o600)
        self.assertEqual(self.tslex("fix", "in.pt", "-o", output)[0], 0)
        self.assertEqual(output.stat().st_mode & 0o777, 0o600)

    def test_the_path_that_is_written_is_the_one_judged(self) -> None:
        data = archive(model(BROKEN))
        self.write("in.pt", data)
        os.mkfifo(self.folder / "pipe")
        (self.folder / "link").symlink_to("in.pt")
        for name, cause in (
            ("in.pt", "model itself"),
            ("link", "model itself"),
            ("pipe", "regular"),
        ):
            for spelling in (f"gone/../{name}", f"a/b/../.././{name}", f"in.pt/../{name}"):
                status, _, err = self.tslex("fix", "in.pt", "-o", spelling)
                self.assertEqual(status, 2, spelling)
                self.assertIn(cause, err)
        self.assertEqual((self.folder / "in.pt").read_bytes(), data)
        self.assertTrue((self.folder / "pipe").is_fifo())

    def test_a_repair_is_no_more_open_than_its_input(self) -> None:
        source = self.write("in.pt", archive(model(BROKEN)))

        def mode_of_repair(mode: int, output: str) -> int:
            source.chmod(mode)
            done = self.tslex("fix", source, "-o", output, before=lambda: os.umask(0o022))
            self.assertEqual(done[0], 0)
            return (self.folder / output).stat().st_mode & 0o777

        self.write("open.pt", "earlier").chmod(0o666)
        self.assertEqual(mode_of_repair(0o600, "open.pt"), 0o600)
        self.assertEqual(mode_of_repair(0o640, "a.pt"), 0o640)
        self.assertEqual(mode_of_repair(0o777, "b.pt"), 0o644)
        # Only root, or a member of two groups, can give a file to another group.
        for group in [1] if os.geteuid() == 0 else set(os.getgroups()) - {os.getegid()}:
            os.chown(source, -1, group)
            self.assertEqual(mode_of_repair(0o640, f"group-{group}.pt"), 0o600)
        # An access control list: a version, then the tag, permissions and id of each entry.
        entries = ((1, 6, -1), (2, 0, 1), (4, 4, -1), (16, 4, -1), (32, 4, -1))
        all_but_one_user = b"\2\0\0\0" + b"".join(struct.pack("<HHi", *each) for each in entries)
        os.setxattr(source, "system.posix_acl_access", all_but_one_user)
        self.assertEqual(mode_of_repair(0o644, "c.pt"), 0o600)

    def test_fix_writes_through_a_link_however_it_is_spelled(self) -> None:
        self.write("in.pt", archive(model(BROKEN)))
        (self.folder / "link").symlink_to(self.write("out.pt", "earlier"))
        self.assertEqual(self.tslex("fix", "in.pt", "-o", "gone/../link")[0], 0)
        self.assertTrue((self.folder / "link").is_symlink())
        self.assertEqual((self.folder / "out.pt").read_bytes()[:2], b"PK")

    def test_an_encrypted_model_is_named(self) -> None:
        for name, content in model().items():
            self.write(name, content)
        run("zip", "-r", "-P", "secret", "locked.pt", "model", cwd=self.folder)
        self.assertIn("it is encrypted", self.tslex("check", "locked.pt")[1])
        self.assertIn(
            "it is encrypted", run("sh", "-c", f"{TSLEX} tokens locked.pt || true", cwd=self.folder)
        )
