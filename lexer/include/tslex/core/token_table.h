// The token table: X(enumerator, name, spelling). A row with no spelling is a class of tokens or a
// syntax tree node. To add a keyword of up to eight bytes or an operator of up to three, add a row:
// the compiler derives every lookup table from this one.
#define TC_FORALL_TOKEN_KINDS(X)                 \
  X(TK_EOF, "eof", "")                           \
  X(TK_WHITESPACE, "whitespace", "")             \
  X(TK_WHITESPACE_EOF, "whitespace_eof", "")     \
  X(TK_NUMBER, "number", "")                     \
  X(TK_NEWLINE, "newline", "")                   \
  X(TK_INDENT, "indent", "")                     \
  X(TK_DEDENT, "dedent", "")                     \
  X(TK_DEF, "def", "def")                        \
  X(TK_EQUIVALENT, "equivalent", "<=>")          \
  X(TK_IDENT, "ident", "")                       \
  X(TK_STRING, "string", "")                     \
  X(TK_STRINGLITERAL, "string_literal", "")      \
  X(TK_CONST, "const", "")                       \
  X(TK_LIST, "list", "")                         \
  X(TK_DICT, "dict", "")                         \
  X(TK_OPTION, "option", "")                     \
  X(TK_APPLY, "apply", "")                       \
  X(TK_COMPREHENSION, "comprehension", "")       \
  X(TK_RANGE_CONSTRAINT, "range_constraint", "") \
  X(TK_PARAM, "param", "")                       \
  X(TK_INFERRED, "inferred", "")                 \
  X(TK_ACCESS, "access", "")                     \
  X(TK_ASSIGN, "assign", "")                     \
  X(TK_AUG_ASSIGN, "aug_assign", "")             \
  X(TK_ATTRIBUTE, "attribute", "")               \
  X(TK_IF, "if", "if")                           \
  X(TK_ELSE, "else", "else")                     \
  X(TK_ELIF, "elif", "elif")                     \
  X(TK_WHILE, "while", "while")                  \
  X(TK_EXPR_STMT, "expression statement", "")    \
  X(TK_RETURN, "return", "return")               \
  X(TK_IS, "is", "is")                           \
  X(TK_ISNOT, "is not", "is not")                \
  X(TK_NE, "ne", "!=")                           \
  X(TK_EQ, "eq", "==")                           \
  X(TK_LE, "le", "<=")                           \
  X(TK_GE, "ge", ">=")                           \
  X(TK_FLOOR_DIV, "floordiv", "//")              \
  X(TK_IF_EXPR, "if", "")                        \
  X(TK_TRUE, "True", "True")                     \
  X(TK_FALSE, "False", "False")                  \
  X(TK_NONE, "None", "None")                     \
  X(TK_AND, "and", "and")                        \
  X(TK_OR, "or", "or")                           \
  X(TK_NOT, "not", "not")                        \
  X(TK_LSHIFT, "<<", "<<")                       \
  X(TK_RSHIFT, ">>", ">>")                       \
  X(TK_CAST, "cast", "")                         \
  X(TK_PLUS_EQ, "+=", "+=")                      \
  X(TK_MINUS_EQ, "-=", "-=")                     \
  X(TK_TIMES_EQ, "*=", "*=")                     \
  X(TK_DIV_EQ, "/=", "/=")                       \
  X(TK_MOD_EQ, "%=", "%=")                       \
  X(TK_BIT_OR_EQ, "|=", "|=")                    \
  X(TK_BIT_AND_EQ, "&=", "&=")                   \
  X(TK_BIT_XOR_EQ, "^=", "^=")                   \
  X(TK_LSHIFT_EQ, "<<=", "<<=")                  \
  X(TK_RSHIFT_EQ, ">>=", ">>=")                  \
  X(TK_POW_EQ, "**=", "**=")                     \
  X(TK_GLOBAL, "global", "global")               \
  X(TK_BUILT_IN, "built-in", "")                 \
  X(TK_SUBSCRIPT, "subscript", "")               \
  X(TK_VAR, "variable", "")                      \
  X(TK_NOTHING, "nothing", "")                   \
  X(TK_DICT_LITERAL, "dict-literal", "")         \
  X(TK_LIST_LITERAL, "list-literal", "")         \
  X(TK_TUPLE_LITERAL, "tuple-literal", "")       \
  X(TK_FOR, "for", "for")                        \
  X(TK_IN, "in", "in")                           \
  X(TK_NOTIN, "not in", "not in")                \
  X(TK_STARRED, "starred", "")                   \
  X(TK_UNARY_MINUS, "unary minus", "")           \
  X(TK_POW, "pow operator", "**")                \
  X(TK_ARROW, "arrow", "->")                     \
  X(TK_DECL, "decl", "")                         \
  X(TK_SLICE_EXPR, "slice expr", "")             \
  X(TK_TYPE_COMMENT, "type comment", "# type:")  \
  X(TK_RAISE, "raise", "raise")                  \
  X(TK_ASSERT, "assert", "assert")               \
  X(TK_DOTS, "dots", "...")                      \
  X(TK_LIST_COMP, "list comprehension", "")      \
  X(TK_DICT_COMP, "dict comprehension", "")      \
  X(TK_BREAK, "break", "break")                  \
  X(TK_CONTINUE, "continue", "continue")         \
  X(TK_DELETE, "del", "del")                     \
  X(TK_PASS, "pass", "pass")                     \
  X(TK_CLASS_DEF, "class", "class")              \
  X(TK_IMPORT, "import", "import")               \
  X(TK_WITH, "with", "with")                     \
  X(TK_WITH_ITEM, "withitem", "")                \
  X(TK_AS, "as", "as")                           \
  X(TK_PROP, "property", "")                     \
  X(TK_ELLIPSIS, "Ellipsis", "Ellipsis")         \
  X(TK_NONE_TYPE, "NoneType", "NoneType")
