#include "pickle.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "model/words.h"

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
  kNoneValue = 'N',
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

template <class List>
std::uint32_t nextIndex(const List& list) {
  return static_cast<std::uint32_t>(list.size());
}

// Ends a list of a dictionary's keys. It fits StringRecord::owner.
constexpr std::uint32_t kNoKey = (1U << 30) - 1;

}  // namespace

// Its lists are deques, which grow with no copy and so bound its memory.
class Pickle::Machine {
 public:
  explicit Machine(Pickle& pickle) : bytes_(pickle.bytes_), pickle_(pickle) {}

  void run() try {
    require(number(1) == kProto && number(1) == 2, "it is not a protocol 2 pickle");
    while (step()) {
    }
    require(stack_.size() == 1, "it does not end with exactly one value");
    pickle_.isTuple = stack_[0].type == Value::Tuple;
    if (stack_[0].type == Value::Object) {
      pickle_.classOfResult = stack_[0].index;
    }
  } catch (const Damage& damage) {
    pickle_.damage = concat(damage.cause, ", at byte ", opcodeStart_);
  }

 private:
  // `index` is into the list of its type. For an Integer it is the offset of the opcode, and for an
  // Object the index of its class's Global.
  struct Value {
    enum Type : std::uint8_t { Other, Integer, String, Global, Tuple, Dict, Object };

    Type type = Other;
    std::uint8_t size =
        0;  // Of a Tuple, the items that are kept. Of an Integer, its opcode's bytes.
    std::uint32_t index = 0;
  };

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
  std::uint32_t opcodeStart() const { return static_cast<std::uint32_t>(opcodeStart_); }

  // The first of the last `count` values on the stack.
  std::deque<Value>::iterator top(std::size_t count) {
    require(count <= stack_.size(), "an opcode lacks its operands");
    return stack_.end() - static_cast<std::ptrdiff_t>(count);
  }
  void replaceTop(std::size_t count, Value value) {
    drop(count);
    stack_.push_back(value);
  }
  void drop(std::size_t count) { stack_.erase(top(count), stack_.end()); }
  std::size_t countToMark() {
    require(!marks_.empty() && marks_.back() <= stack_.size(), "an opcode lacks its mark");
    const std::size_t count = stack_.size() - marks_.back();
    marks_.pop_back();
    return count;
  }

  Value itemOf(Value tuple, std::size_t index) const {
    return tuple.type == Value::Tuple && index < tuple.size ? items_[tuple.index + index] : Value{};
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
      case kNoneValue:
      case kNewTrue:
      case kNewFalse:
      case kEmptyList:
        stack_.emplace_back();
        break;
      case kEmptyTuple:
        makeTuple(0);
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
        take(number(code == kBinUnicode ? 4 : 8));
        pushString(nextIndex(pickle_.strings_));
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
        append(code == kAppend ? 1 : countToMark());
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
        replaceTop(2, call(top(2)[0], top(2)[1]));
        break;
      case kBinPersId:
        addStorage(top(1)[0]);
        replaceTop(1, {});
        break;
      default:
        require(false, "it has an opcode that PyTorch does not read");
    }
    return true;
  }

  void pushInteger(std::size_t size) {
    take(size);
    stack_.push_back(
        {Value::Integer, static_cast<std::uint8_t>(position_ - opcodeStart_), opcodeStart()});
  }

  void pushString(std::uint32_t origin) {
    stack_.push_back({Value::String, 0, nextIndex(pickle_.strings_)});
    pickle_.strings_.push_back(StringRecord{opcodeStart(), origin, kNoKey, String::Use::Other});
  }

  void pushGlobal() {
    const std::uint32_t moduleSize = nextIndex(line());
    stack_.push_back({Value::Global, 0, nextIndex(pickle_.globals_)});
    pickle_.globals_.push_back({opcodeStart(), moduleSize, nextIndex(line())});
  }

  void pushFromMemo(std::uint64_t key) {
    const auto found = memo_.find(key);
    require(found != memo_.end(), "it refers to a value that it has not stored");
    found->second.type == Value::String ? pushString(pickle_.strings_[found->second.index].origin)
                                        : stack_.push_back(found->second);
  }

  void append(std::size_t count) {
    top(count + 1);
    drop(count);
  }

  void makeTuple(std::size_t count) {
    constexpr std::size_t kStorageItems = 5;  // No longer tuple matters.
    const auto items = top(count);
    if (count >= 2 && items[0].type == Value::Integer && items[1].type == Value::Tuple) {
      pickle_.offsets.push_back(integerOf(items[0]));
    }
    const auto kept = static_cast<std::uint8_t>(std::min(count, kStorageItems));
    const Value tuple{Value::Tuple, kept, nextIndex(items_)};
    items_.insert(items_.end(), items, items + kept);
    replaceTop(count, tuple);
  }

  void makeDict(std::size_t count) {
    stack_.insert(top(count), {Value::Dict, 0, nextIndex(lastKeys_)});
    lastKeys_.push_back(kNoKey);
    setItems(count);
  }

  // Until a dictionary is given to a class, each key's `owner` links it to the key before.
  void setItems(std::size_t count) {
    const auto dict = top(count + 1);
    require(count % 2 == 0, "a dictionary has a key with no value");
    for (auto key = dict + 1; key != stack_.end() && dict->type == Value::Dict; key += 2) {
      if (key->type == Value::String) {
        pickle_.strings_[key->index].owner = std::exchange(lastKeys_[dict->index], key->index);
      }
    }
    drop(count);
  }

  Value call(Value callee, Value argument) {
    if (callee.type != Value::Global) {
      return {};
    }
    if (argument.type == Value::Dict) {
      for (std::uint32_t key = std::exchange(lastKeys_[argument.index], kNoKey); key != kNoKey;) {
        StringRecord& record = pickle_.strings_[key];
        key = record.owner;
        record.owner = callee.index;
        record.use = String::Use::Attribute;
      }
    }
    if (const Value type = itemOf(argument, 1);
        pickle_.global(callee.index).name == "restore_type_tag" && type.type == Value::String) {
      pickle_.strings_[type.index].use = String::Use::Type;
    }
    return {Value::Object, 0, callee.index};
  }

  // The items are "storage", the element type, the key, the device and the number of elements.
  void addStorage(Value tuple) {
    const Value key = itemOf(tuple, 2);
    const Value size = itemOf(tuple, 4);
    require(key.type == Value::String && size.type == Value::Integer,
            "a reference to a tensor's data is malformed");
    pickle_.storages.push_back({key.index, integerOf(size).value <= 0});
  }

  std::string_view bytes_;
  Pickle& pickle_;
  std::size_t position_ = 0;
  std::size_t opcodeStart_ = 0;
  std::deque<Value> stack_;
  std::deque<std::uint32_t> marks_;
  std::unordered_map<std::uint64_t, Value> memo_;
  std::deque<Value> items_;             // Of every tuple.
  std::deque<std::uint32_t> lastKeys_;  // Of each dictionary, the last string among its keys.
};

namespace {

std::string withLittleEndian(Opcode code, std::uint32_t value) {
  std::string bytes(1, static_cast<char>(code));
  for (const int shift : {0, 8, 16, 24}) {
    bytes += static_cast<char>(value >> shift);
  }
  return bytes;
}

}  // namespace

Pickle::Pickle(std::string_view bytes) : bytes_(bytes) {
  Machine(*this).run();
}

Pickle::Global Pickle::global(std::size_t index) const {
  const auto [start, moduleSize, nameSize] = globals_[index];
  const std::size_t nameStart = std::size_t{start} + moduleSize + 2;
  return {{start, nameStart + nameSize + 1},
          bytes_.substr(start + 1, moduleSize),
          bytes_.substr(nameStart, nameSize)};
}

Pickle::String Pickle::string(std::size_t index) const {
  const StringRecord& record = strings_[index];
  const std::size_t origin = strings_[record.origin].start;
  const std::size_t width = bytes_[origin] == kBinUnicode ? 4 : 8;
  const std::string_view text =
      bytes_.substr(origin + 1 + width, littleEndian(bytes_.substr(origin + 1, width)));
  const std::size_t operand = record.origin == index            ? width + text.size()
                              : bytes_[record.start] == kBinGet ? 1
                                                                : 4;
  return {
      {record.start, record.start + 1 + operand}, text, record.origin, record.owner, record.use};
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
