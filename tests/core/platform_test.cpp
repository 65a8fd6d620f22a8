// A cell of the matrix proves nothing unless it runs on the platform that it names.
#include <gtest/gtest.h>
#include <tslex/core/packed_word.h>

#include <cstdint>
#include <type_traits>

namespace tslex {

using namespace detail;

namespace {

TEST(Platform, HasTheByteOrderThatTheBuildClaims) {
  volatile std::uint32_t word = 1;
  const bool isLittle = *reinterpret_cast<volatile unsigned char*>(&word) == 1;
  EXPECT_STREQ(isLittle ? "LITTLE_ENDIAN" : "BIG_ENDIAN", CLAIMED_BYTE_ORDER);
  EXPECT_EQ(kNativeOrder, isLittle ? ByteOrder::Little : ByteOrder::Big);
}

#ifdef CLAIMED_CHAR
TEST(Platform, HasTheCharThatTheBuildClaims) {
  EXPECT_STREQ(std::is_signed_v<char> ? "signed" : "unsigned", CLAIMED_CHAR);
}
#endif

}  // namespace
}  // namespace tslex
