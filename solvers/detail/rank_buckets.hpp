#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <functional>

#include "tilebench/solvers/detail/node_pool.hpp"
#include "tilebench/solvers/detail/rank_order.hpp"
#include "tilebench/solvers/detail/records.hpp"

namespace tilebench::kit::detail {

/// The store of an OpenList with few distinct ranks: a sorted map from each rank to a stack of its
/// records. The two inline functions do the common cases, and return null for the others.
class RankBuckets {
 public:
  RankBuckets(std::size_t record_bytes, Tie tie, Run& run);

  std::size_t count() const { return buckets_.size(); }
  const Rank& best() const { return buckets_.begin()->first; }

  /// The record of the best bucket that has `ahead` others above it, or null.
  const Byte* peek(std::size_t ahead) const { return buckets_.begin()->second.peek(pool_, ahead); }

  Byte* push_to_recent(Rank rank) {
    Bucket* recent = recent_[recent_index(rank)];
    if (recent == nullptr) return nullptr;
    const Rank& known = recent->first;
    const bool is_same =
        bits_of(known.priority) == bits_of(rank.priority) && known.g == rank.g && known.h == rank.h;
    return is_same ? recent->second.push(pool_) : nullptr;
  }

  const Byte* pop_unless_last() {
    RecordStack& stack = buckets_.begin()->second;
    return stack.has_one(pool_) ? nullptr : stack.pop(pool_);
  }

  Byte* push(Rank rank);
  /// Adds a record behind all others of its rank, in a step for each of them.
  void push_as_oldest(Rank rank, const Byte* record);
  const Byte* pop();
  void reorder(const std::function<double(Rank)>& priority_of);
  void scan(const std::function<void(Rank)>& visit) const;
  void clear();

 private:
  using Buckets = std::pmr::map<Rank, RecordStack, RankOrder>;
  using Bucket = Buckets::value_type;

  static constexpr int recent_bits = 10;

  static std::uint64_t bits_of(double priority) { return std::bit_cast<std::uint64_t>(priority); }

  /// Ranks of one priority get neighbouring places, so they do not displace each other.
  static std::size_t recent_index(const Rank& rank) {
    const auto bits = bits_of(rank.priority);
    const std::uint64_t first = (bits ^ bits >> 32) * 0x9e3779b97f4a7c15 >> (64 - recent_bits);
    return (first + rank.g + std::uint64_t{22} * rank.h) % (1 << recent_bits);
  }

  void move_records(RecordStack& from, RecordStack& to);
  void drop_best_bucket();

  ChunkPool pool_;
  NodePool bucket_pool_;
  /// None is empty. The map lives in the pool and is never destroyed: it may have millions of
  /// nodes, and visiting each would carry a search well past its time limit.
  Buckets& buckets_;
  std::array<Bucket*, 1 << recent_bits> recent_{};  ///< Spares most pushes a search of the map.
};

}  // namespace tilebench::kit::detail
