#include "io/inflated_size.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <vector>

static_assert(std::endian::native == std::endian::little);

namespace luxel::io {
namespace {

/// The stream is cut short or damaged here.
struct Damage {};

void expect(bool holds) {
    if (!holds) {
        throw Damage();
    }
}

/// Each byte's lowest comes first.
class Bits {
public:
    explicit Bits(std::span<const std::string_view> pieces) : pieces_(pieces) {}

    /// Up to 16. Those past the end are zero.
    [[nodiscard]] unsigned peek(unsigned count) {
        if (held_ < count) {
            refill();
        }
        return static_cast<unsigned>(buffer_) & ((1U << count) - 1);
    }

    /// After `peek`.
    void drop(unsigned count) {
        expect(count <= held_);
        buffer_ >>= count;
        held_ -= count;
    }

    unsigned take(unsigned count) {
        const unsigned value = peek(count);
        drop(count);
        return value;
    }

    void finish_byte() { drop(held_ % 8); }

private:
    void refill() {
        if (std::uint32_t word = 0; piece_.size() >= sizeof word) {
            std::memcpy(&word, piece_.data(), sizeof word);
            hold(word, sizeof word);
            return;
        }
        while (held_ < 16 && !(piece_.empty() && pieces_.empty())) {
            if (piece_.empty()) {
                piece_ = pieces_.front();
                pieces_ = pieces_.subspan(1);
            } else {
                hold(static_cast<std::uint8_t>(piece_.front()), 1);
            }
        }
    }

    void hold(std::uint64_t value, unsigned bytes) {
        buffer_ |= value << held_;
        held_ += 8 * bytes;
        piece_.remove_prefix(bytes);
    }

    std::span<const std::string_view> pieces_;
    std::string_view piece_;
    std::uint64_t buffer_ = 0;
    unsigned held_ = 0;
};

/// A canonical Huffman code: shorter words come first, and those of one length are in the order of
/// their symbols.
class Code {
public:
    /// Of each symbol's word, or 0 if it has none.
    explicit Code(std::span<const std::uint8_t> lengths) {
        for (std::size_t symbol = 0; symbol < lengths.size(); ++symbol) {
            symbols_[lengths[symbol]].push_back(static_cast<std::uint16_t>(symbol));
        }
        unsigned word = 0;
        for (std::uint8_t length = 1; length <= table_bits; ++length, word *= 2) {
            expect(word + symbols_[length].size() <= 1U << length);
            for (const std::uint16_t symbol : symbols_[length]) {
                for (unsigned bits = reversed(word++, length); bits < table_.size();
                     bits += 1U << length) {
                    table_[bits] = {symbol, length};
                }
            }
        }
    }

    unsigned read(Bits& bits) const {
        const unsigned next = bits.peek(longest);
        Entry entry = table_[next % table_.size()];
        if (entry.length == 0) {
            entry = search(next);
        }
        bits.drop(entry.length);
        return entry.symbol;
    }

private:
    static constexpr unsigned longest = 15;
    static constexpr unsigned table_bits = 10;

    struct Entry {
        std::uint16_t symbol = 0;
        std::uint8_t length = 0;
    };

    /// A word's highest bit comes first in the stream.
    static unsigned reversed(unsigned word, unsigned length) {
        unsigned bits = 0;
        for (unsigned bit = 0; bit < length; ++bit) {
            bits = (2 * bits) + ((word >> bit) % 2);
        }
        return bits;
    }

    [[nodiscard]] Entry search(unsigned bits) const {
        std::size_t rank = 0;
        for (std::uint8_t length = 1; length <= longest; ++length, bits /= 2) {
            rank = (2 * rank) + (bits % 2);
            if (rank < symbols_[length].size()) {
                return {symbols_[length][rank], length};
            }
            rank -= symbols_[length].size();
        }
        throw Damage();
    }

    /// By their words' length.
    std::array<std::vector<std::uint16_t>, longest + 1> symbols_;
    /// The short words, by the stream's next bits.
    std::array<Entry, 1U << table_bits> table_{};
};

struct BlockCodes {
    /// Also of the block's end, and of the lengths of copies.
    Code literals;
    Code distances;
};

BlockCodes fixed_codes() {
    std::vector<std::uint8_t> lengths(144, 8);
    lengths.resize(256, 9);
    lengths.resize(280, 7);
    lengths.resize(288, 8);
    return {Code(lengths), Code(std::vector<std::uint8_t>(32, 5))};
}

BlockCodes read_codes(Bits& bits) {
    constexpr std::array order{16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15};
    const unsigned literals = 257 + bits.take(5);
    const unsigned distances = 1 + bits.take(5);
    std::vector<std::uint8_t> lengths(order.size());
    for (const int symbol : std::span(order).first(4 + bits.take(4))) {
        lengths[symbol] = static_cast<std::uint8_t>(bits.take(3));
    }
    const Code code(lengths);

    constexpr unsigned repeat = 16;
    constexpr unsigned few_zeros = 17;
    lengths.clear();
    while (lengths.size() < literals + distances) {
        if (const unsigned symbol = code.read(bits); symbol < repeat) {
            lengths.push_back(static_cast<std::uint8_t>(symbol));
        } else if (symbol == repeat) {
            expect(!lengths.empty());
            lengths.insert(lengths.end(), 3 + bits.take(2), lengths.back());
        } else {
            lengths.resize(lengths.size() +
                           (symbol == few_zeros ? 3 + bits.take(3) : 11 + bits.take(7)));
        }
    }
    return {Code(std::span(lengths).first(literals)),
            Code(std::span(lengths).subspan(literals, distances))};
}

/// `rank` counts from the first symbol for a length. Each four ranks have one more extra bit.
unsigned read_copy_length(Bits& bits, unsigned rank) {
    constexpr unsigned last_rank = 28;
    if (rank >= last_rank) {
        return 258;
    }
    if (rank < 4) {
        return 3 + rank;
    }
    const unsigned extra = (rank / 4) - 1;
    return 3 + ((4 + (rank % 4)) << extra) + bits.take(extra);
}

void count_coded_block(Bits& bits, const BlockCodes& codes, std::uint64_t& size) {
    constexpr unsigned end = 256;
    for (unsigned symbol = 0; (symbol = codes.literals.read(bits)) != end;) {
        if (symbol < end) {
            ++size;
        } else {
            size += read_copy_length(bits, symbol - end - 1);
            bits.take(std::max(codes.distances.read(bits) / 2, 1U) - 1);
        }
    }
}

void count_stored_block(Bits& bits, std::uint64_t& size) {
    bits.finish_byte();
    const unsigned length = bits.take(16);
    expect(length + bits.take(16) == 0xFFFF);
    for (unsigned byte = 0; byte < length; ++byte, ++size) {
        bits.take(8);
    }
}

} // namespace

std::uint64_t inflated_size(std::span<const std::string_view> pieces) {
    enum class Block : std::uint8_t { stored, fixed, dynamic };
    constexpr unsigned header_bits = 16;
    static const BlockCodes fixed = fixed_codes();
    Bits bits(pieces);
    std::uint64_t size = 0;
    try {
        bits.take(header_bits);
        for (bool is_last = false; !is_last;) {
            is_last = bits.take(1) == 1;
            if (const auto block = static_cast<Block>(bits.take(2)); block == Block::stored) {
                count_stored_block(bits, size);
            } else if (block == Block::fixed) {
                count_coded_block(bits, fixed, size);
            } else {
                expect(block == Block::dynamic);
                count_coded_block(bits, read_codes(bits), size);
            }
        }
    } catch (const Damage&) { // NOLINT(*-empty-catch): whoever inflates it reports that.
    }
    return size;
}

} // namespace luxel::io
