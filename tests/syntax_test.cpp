#include <gtest/gtest.h>
#include <sys/mman.h>
#include <tslex/syntax.h>

#include "support/syntax_properties.h"

namespace tslex::support {
namespace {

// NOLINTNEXTLINE(misc-no-recursion)
std::string outline(const syntax::Tree& tree, const syntax::Node& node, std::string_view text) {
  if (node.kind == syntax::NodeKind::Omitted) {
    return "_";
  }
  std::string inside;
  for (const syntax::Node* const child : syntax::Tree::children(node)) {
    inside += (inside.empty() ? "" : " ") + outline(tree, *child, text);
  }
  return std::string(syntax::kindName(node.kind)) + '(' +
         (inside.empty() ? std::string(tree.spelling(node, text)) : inside) + ')';
}

std::string outline(std::string_view text, syntax::Goal goal) {
  syntax::Tree tree;
  const syntax::Diagnostic error = syntax::parse(text, tree, goal);
  return error ? std::to_string(error.offset) + ": " + error.message
               : outline(tree, tree.root(), text);
}

TEST(Syntax, TreesHaveTheDocumentedShape) {
  using enum syntax::Goal;
  EXPECT_EQ(outline("import a\nclass A(B):\n def f(a, *, b: T = 1): return\n", Script),
            "Script(Import(import a\n) Class(Name(B) Block(Method(Parameters(Parameter(_ _) "
            "KeywordOnly(*) Parameter(Name(T) Number(1))) _ _ Block(Return(_))))))");
  EXPECT_EQ(outline("def f():\n if a:\n  b = c = 1\n elif d:\n  b += 1\n", Script),
            "Script(Function(Parameters(()) _ _ Block(If(Name(a) Block(Assignment(Name(b) Name(c) "
            "Number(1))) If(Name(d) Block(AugmentedAssignment(Name(b) _ Number(1))) _)))))");
  EXPECT_EQ(outline("-a.b(c, d='e' 'f')[::2] * (g, h)", Expression),
            "Binary(Unary(Subscript(Call(Attribute(Name(a)) Name(c) KeywordArgument(String('e' "
            "'f'))) Slice(_ _ Number(2)))) Group(Tuple(Name(g) Name(h))))");
  EXPECT_EQ(outline("a::b.c(Tensor(a!)? x, *, int[2] y=-1) -> Dict(str, t)[]", Schema),
            "Schema(OperatorName(a::b.c) Arguments(Argument(OptionalType(MutatedType(TypeName("
            "Tensor) AliasSets(a) _)) Name(x) _) KeywordOnly(*) Argument(ListType(TypeName(int) "
            "Number(2)) Name(y) Unary(Number(1)))) Results(Argument(ListType(GenericType(TypeName("
            "str) TypeName(t)) _) _ _)))");
  EXPECT_EQ(outline("", Script), "Script()");
}

TEST(Syntax, NamesAreFound) {
  const std::string_view text = "class A:\n def f(b):\n  c.d(é=1)\ndef g(): pass\n";
  syntax::Tree tree;
  ASSERT_FALSE(syntax::parse(text, tree));
  std::string names;
  for (const syntax::Node& node : tree.nodes) {
    using enum syntax::NodeKind;
    for (const auto named :
         {Class, Function, Method, Parameter, Attribute, KeywordArgument, Name}) {
      names += node.kind == named ? tree.name(node, text) : "";
    }
  }
  EXPECT_EQ(names, "bcdéfAg");
}

TEST(Syntax, ErrorsNameThePlaceAndTheCause) {
  using enum syntax::Goal;
  EXPECT_EQ(outline("a b", Expression), "2: expected eof but found 'ident'");
  EXPECT_EQ(outline("a = 1", Script), "0: expected `def` or `class` but found 'ident'");
  EXPECT_EQ(outline("a + $", Expression),
            "4: expected a valid token but found '$' (no token starts with this character)");
  EXPECT_EQ(outline("a(..., int b) -> ()", Schema), "7: nothing can follow `...` in a list");
  EXPECT_EQ(outline("a(int b=1, ...) -> ()", Schema),
            "16: a schema with `...` among its arguments can have no default");
  EXPECT_EQ(outline("a(Dict(int[2], t) b) -> ()", Schema), "10: expected , but found '['");
  EXPECT_EQ(outline("a(" + std::string(3000, '('), Schema),
            "2002: nested deeper than tslex's limit of 2000 levels");
}

TEST(Syntax, AHugeTextIsRefusedUnread) {
  const std::size_t size = syntax::kLargestText + 1;
  void* const unreadable = mmap(nullptr, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  ASSERT_NE(unreadable, MAP_FAILED);
  EXPECT_EQ(outline({static_cast<const char*>(unreadable), size}, syntax::Goal::Script),
            "0: the text is 2 GiB or more");
  munmap(unreadable, size);
}

TEST(Syntax, TakesEachSchemaThatPyTorchTakes) {
  Generator generator(1);
  Verdicts verdicts;
  for (int round = 0; round < 10'000; ++round) {
    const std::string text = generateSchema(generator);
    ASSERT_EQ(checkSchemaSyntax(text, verdicts), "") << text;
  }
  EXPECT_GT(verdicts.accepted, 1000U);
}

TEST(Syntax, IsTheParsersOnGeneratedScripts) {
  Generator generator(1);
  Verdicts verdicts;
  for (int round = 0; round < 20'000; ++round) {
    const std::string text = generateScript(generator);
    ASSERT_EQ(checkSyntax(text, verdicts), "") << text;
  }
  EXPECT_GT(verdicts.accepted, 4000U);
  EXPECT_GT(verdicts.refused, 4000U);
}

TEST(Syntax, IsTheParsersWhereTheTreeDecides) {
  Verdicts verdicts;
  for (const char* line :
       {"[[a for a in b], c]", "[c, (a for a in b)]", "[[a for a in b].c, d]", "(a), b += 1",
        "() += 1", "(a, b).c += 1", "a: (-1) = b = c", "a: - -1 + 2 = b = c", "a: () + 1 = b = c",
        "a: -b = c = d", "a: [(b) for b in c] = d = e", "a[::]", "a[:::]", "{a: b,}",
        "a if b else c for d in e", "a b", "a: {b: c for d in e} = f = g"}) {
    EXPECT_EQ(checkSyntax(std::string("def f():\n  ") + line + "\n", verdicts), "") << line;
  }
  EXPECT_EQ(verdicts.accepted, 4U);
  EXPECT_EQ(verdicts.untried, 0U);
}

TEST(Syntax, CountsLongLists) {
  Verdicts verdicts;
  for (const std::size_t count : {255, 256, 257, 65'536, 65'537}) {
    std::string names;
    for (std::size_t at = 1; at < count; ++at) {
      names += "a,";
    }
    EXPECT_EQ(checkSyntax("def f():\n  [" + names + "a for a in b]\n", verdicts), "");
    EXPECT_EQ(checkSyntax("def f(" + names + "):\n  # type: ()\n  pass\n", verdicts), "");
    EXPECT_EQ(checkSyntax("def f():\n  [" + names + "a b]\n", verdicts), "");
  }
  EXPECT_EQ(verdicts.refused, 15U);
}

TEST(Syntax, NestingHasALimitAndChainsHaveNone) {
  const auto errorIn = [](const std::string& body) {
    const std::string text = "def f():\n " + body + "\n";
    syntax::Tree tree;
    const syntax::Diagnostic error = syntax::parse(text, tree);
    return error ? "refused: " + error.message : "";
  };
  const auto nested = [](std::size_t depth) {
    return std::string(depth, '(') + 'a' + std::string(depth, ')');
  };
  EXPECT_EQ(errorIn(nested(1998)), "");
  EXPECT_EQ(errorIn(nested(1999)), "refused: nested deeper than tslex's limit of 2000 levels");
  EXPECT_NE(errorIn(std::string(1'000'000, '~')), "");
  std::string chains = "if a:\n  pass";
  for (int link = 0; link < 100'000; ++link) {
    chains += "\n elif a + a.b:\n  pass";
  }
  EXPECT_EQ(errorIn(chains), "");
}

}  // namespace
}  // namespace tslex::support
