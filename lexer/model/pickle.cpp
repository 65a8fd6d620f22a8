#include "pickle.h"

#include <span>
#include <unordered_map>
#include <utility>

#include "words.h"

namespace tslex::TSLEX_RELEASE::detail::saved {
namespace {

// The part of pickle protocol 2 that PyTorch's C++ unpickler knows.
enum Opcode : unsigned char {
  kMark = '(',
  kEmptyTuple = ')',
  kStop = '.',
  kBinFloat = 'G',
  kBinInt = 'J',
  kBinInt1 = 'K',
  kBinInt2 = 'M',
  kNone = 'N',
  kBinPersId = 'Q',
  kReduce = 'R',
  kBinUnicode = 'X',
  kEmptyList = ']',
  kAppend = 'a',
  kBuild = 'b',
  kGlobal = 'c',
  kDict = 'd',
  kAppends = 'e',
  kBinGet = 'h',
  kLongBinGet = 'j',
  kList = 'l',
  kBinPut = 'q',
  kLongBinPut = 'r',
  kSetItem = 's',
  kTuple = 't',
  kSetItems = 'u',
  kEmptyDict = '}',
  kProto = 0x80,
  kNewObj = 0x81,
  kTuple1 = 0x85,
  kTuple2 = 0x86,
  kTuple3 = 0x87,
  kNewTrue = 0x88,
  kNewFalse = 0x89,
  kLong1 = 0x8A,
  kBinUnicode8 = 0x8D,
};

struct Damage {
  const char* cause;
};

// `index` is into the list of its type. For an Integer it is the offset of the opcode.
struct Value {
  enum Type : std::uint8_t { Other, Integer, String, Global, Tuple, Dict };

  Type type = Other;
  std::uint8_t size = 0;  // Of a Tuple, the items that are kept. Of an Integer, its opcode's bytes.
  std::uint32_t index = 0;
};

template <class List>
std::uint32_t nextIndex(const List& list) {
  return static_cast<std::uint32_t>(list.size());
}

std::uint64_t littleEndian(std::string_view bytes) {
  std::uint64_t value = 0;
  for (std::size_t at = bytes.size(); at-- > 0;) {
    value = value << 8 | static_cast<unsigned char>(bytes[at]);
  }
  return value;
}

class Machine {
 public:
  explicit Machine(std::string_view bytes) : bytes_(bytes) {}

  Pickle run() && {
    try {
      require(number(1) == kProto && number(1) == 2, "it is not a protocol 2 pickle");
      while (step()) {
      }
      require(stack_.size() == 1, "it does not end with exactly one value");
    } catch (const Damage& damage) {
      pickle_.damage = concat(damage.cause, ", at byte ", opcodeStart_);
    }
    return std::move(pickle_);
  }

 private:
  static void require(bool holds, const char* otherwise) {
    if (!holds) {
      throw Damage{otherwise};
    }
  }

  std::string_view take(std::uint64_t size) {
    require(size <= bytes_.size() - position_, "it is cut short");
    position_ += size;
    return bytes_.substr(position_ - size, size);
  }
  std::uint64_t number(std::size_t size) { return littleEndian(take(size)); }
  std::string_view line() {
    const std::string_view text = take(bytes_.find('\n', position_) - position_);
    take(1);
    return text;
  }
  Range opcode() const { return {opcodeStart_, position_}; }

  // The last `count` values on the stack.
  std::span<const Value> top(std::size_t count) const {
    require(count <= stack_.size(), "an opcode lacks its operands");
    return std::span(stack_).last(count);
  }
  void replaceTop(std::size_t count, Value value) {
    drop(count);
    stack_.push_back(value);
  }
  void drop(std::size_t count) { stack_.resize(stack_.size() - top(count).size()); }
  std::size_t countToMark() {
    require(!marks_.empty() && marks_.back() <= stack_.size(), "an opcode lacks its mark");
    const std::size_t count = stack_.size() - marks_.back();
    marks_.pop_back();
    return count;
  }

  std::span<const Value> itemsOf(Value value) const {
    return value.type == Value::Tuple ? std::span(items_).subspan(value.index, value.size)
                                      : std::span<const Value>();
  }
  Pickle::Offset integerOf(Value value) const {
    const std::size_t header = static_cast<unsigned char>(bytes_[value.index]) == kLong1 ? 2 : 1;
    const std::uint64_t bits =
        littleEndian(bytes_.substr(value.index + header, value.size - header));
    return {{value.index, std::size_t{value.index} + value.size},
            value.size == 5 ? static_cast<std::int32_t>(bits) : static_cast<std::int64_t>(bits)};
  }

  bool step() {
    opcodeStart_ = position_;
    switch (const auto code = static_cast<unsigned char>(number(1))) {
      case kStop:
        return false;
      case kMark:
        marks_.push_back(nextIndex(stack_));
        break;
      case kBinFloat:
        take(8);
        [[fallthrough]];
      case kNone:
      case kNewTrue:
      case kNewFalse:
      case kEmptyList:
      case kEmptyTuple:
        stack_.emplace_back();
        break;
      case kBinInt1:
      case kBinInt2:
      case kBinInt:
        pushInteger(code == kBinInt1 ? 1 : code == kBinInt2 ? 2 : 4);
        break;
      case kLong1:
        require(number(1) == 8, "an integer is not of 8 bytes");
        pushInteger(8);
        break;
      case kBinUnicode:
      case kBinUnicode8:
        pushString(take(number(code == kBinUnicode ? 4 : 8)), nextIndex(pickle_.strings));
        break;
      case kGlobal:
        pushGlobal();
        break;
      case kBinPut:
      case kLongBinPut:
        memo_[number(code == kBinPut ? 1 : 4)] = top(1)[0];
        break;
      case kBinGet:
      case kLongBinGet:
        pushFromMemo(number(code == kBinGet ? 1 : 4));
        break;
      case kTuple:
      case kTuple1:
      case kTuple2:
      case kTuple3:
        makeTuple(code == kTuple ? countToMark() : code - kTuple1 + 1U);
        break;
      case kList:
        replaceTop(countToMark(), {});
        break;
      case kAppend:
      case kAppends:
        drop(top((code == kAppend ? 1 : countToMark()) + 1).size() - 1);
        break;
      case kEmptyDict:
      case kDict:
        makeDict(code == kDict ? countToMark() : 0);
        break;
      case kSetItem:
      case kSetItems:
        setItems(code == kSetItem ? 2 : countToMark());
        break;
      case kNewObj:
        replaceTop(2, top(2)[0]);
        break;
      case kReduce:
      case kBuild:
        call(top(2)[0], top(2)[1]);
        replaceTop(2, {});
        break;
      case kBinPersId:
        addStorage(itemsOf(top(1)[0]));
        replaceTop(1, {});
        break;
      default:
        require(false, "it has an opcode that PyTorch does not read");
    }
    return true;
  }

  void pushInteger(std::size_t size) {
    take(size);
    stack_.push_back({Value::Integer, static_cast<std::uint8_t>(position_ - opcodeStart_),
                      static_cast<std::uint32_t>(opcodeStart_)});
  }

  void pushString(std::string_view text, std::uint32_t origin) {
    stack_.push_back({Value::String, 0, nextIndex(pickle_.strings)});
    pickle_.strings.push_back({opcode(), text, origin, 0, Pickle::String::Use::Other});
  }

  void pushGlobal() {
    const std::string_view module = line();
    const std::string_view name = line();
    stack_.push_back({Value::Global, 0, nextIndex(pickle_.globals)});
    pickle_.globals.push_back({opcode(), module, name});
  }

  void pushFromMemo(std::uint64_t key) {
    const auto found = memo_.find(key);
    require(found != memo_.end(), "it refers to a value that it has not stored");
    if (found->second.type == Value::String) {
      const Pickle::String& stored = pickle_.strings[found->second.index];
      pushString(stored.text, stored.origin);
    } else {
      stack_.push_back(found->second);
    }
  }

  void makeTuple(std::size_t count) {
    constexpr std::size_t kStorageItems = 5;  // No longer tuple matters.
    const std::span<const Value> items = top(count).first(std::min(count, kStorageItems));
    if (count >= 2 && items[0].type == Value::Integer && items[1].type == Value::Tuple) {
      pickle_.offsets.push_back(integerOf(items[0]));
    }
    const Value tuple{Value::Tuple, static_cast<std::uint8_t>(items.size()), nextIndex(items_)};
    items_.insert(items_.end(), items.begin(), items.end());
    replaceTop(count, tuple);
  }

  void makeDict(std::size_t count) {
    stack_.insert(stack_.end() - static_cast<std::ptrdiff_t>(top(count).size()),
                  {Value::Dict, 0, nextIndex(keys_)});
    keys_.emplace_back();
    setItems(count);
  }

  void setItems(std::size_t count) {
    const std::span<const Value> values = top(count + 1);
    require(count % 2 == 0, "a dictionary has a key with no value");
    for (std::size_t at = 1; at < count && values[0].type == Value::Dict; at += 2) {
      if (values[at].type == Value::String) {
        keys_[values[0].index].push_back(values[at].index);
      }
    }
    drop(count);
  }

  void call(Value callee, Value argument) {
    if (callee.type != Value::Global) {
      return;
    }
    if (argument.type == Value::Dict) {
      for (const std::uint32_t key : std::exchange(keys_[argument.index], {})) {
        pickle_.strings[key].use = Pickle::String::Use::Attribute;
        pickle_.strings[key].owner = callee.index;
      }
    }
    const std::span<const Value> items = itemsOf(argument);
    if (pickle_.globals[callee.index].name == "restore_type_tag" && items.size() == 2 &&
        items[1].type == Value::String) {
      pickle_.strings[items[1].index].use = Pickle::String::Use::Type;
    }
  }

  // The items are "storage", the element type, the key, the device and the number of elements.
  void addStorage(std::span<const Value> items) {
    require(items.size() == 5 && items[2].type == Value::String && items[4].type == Value::Integer,
            "a reference to a tensor's data is malformed");
    pickle_.storages.push_back(
        {pickle_.strings[items[2].index].text, integerOf(items[4]).value <= 0});
  }

  std::string_view bytes_;
  std::size_t position_ = 0;
  std::size_t opcodeStart_ = 0;
  std::vector<Value> stack_;
  std::vector<std::uint32_t> marks_;
  std::unordered_map<std::uint64_t, Value> memo_;
  std::vector<Value> items_;                      // Of every tuple.
  std::vector<std::vector<std::uint32_t>> keys_;  // The strings among each dictionary's keys.
  Pickle pickle_;
};

std::string withLittleEndian(Opcode code, std::uint32_t value) {
  std::string bytes(1, static_cast<char>(code));
  for (const int shift : {0, 8, 16, 24}) {
    bytes += static_cast<char>(value >> shift);
  }
  return bytes;
}

}  // namespace

Pickle readPickle(std::string_view bytes) {
  return Machine(bytes).run();
}

std::string globalOpcode(std::string_view module, std::string_view name) {
  return concat(static_cast<char>(kGlobal), module, '\n', name, '\n');
}

std::string stringOpcode(std::string_view text) {
  return withLittleEndian(kBinUnicode, static_cast<std::uint32_t>(text.size())).append(text);
}

std::string integerOpcode(std::uint32_t value) {
  return withLittleEndian(kBinInt, value);
}

}  // namespace tslex::TSLEX_RELEASE::detail::saved
