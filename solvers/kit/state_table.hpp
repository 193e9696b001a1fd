#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "tilebench/solvers/detail/slot_tags.hpp"
#include "tilebench/solvers/kit/state_space.hpp"

// The set of states that a search has reached, each with the move that reached it and a `Mark` of
// the search's choosing, such as a cost. A table is for one thread at a time; a parallel search
// gives each thread its own. Choose that thread by `quick_hash` or a hash of your own, since the
// table needs every bit of `hash` to be evenly spread.
//
// Slots come in groups of eight. A slot is a tag byte (a bit for "in use" and 7 bits of the hash)
// and an entry (6 more bits of the hash with the move, the form's key, the mark). A group's tags
// make one word, and its entries follow them: for up to 16 cells a group is no larger than a cache
// line.
//
// A hash names two groups, the second a little after the first, and a new state joins the emptier.
// That fills the groups so evenly that a look-up rarely reads anything but those two, which can be
// prefetched. If both are full, the state goes to the next group with room after the second.
//
// States lie nearly in the order of their hashes at any size. So the table grows in place, in one
// pass from the end that moves each state further out. The peak is the new size, not the sum, and
// growing in small steps is cheap.

namespace tilebench::kit {

struct NoMark {};

template <class Space, class Mark = NoMark>
class StateTable {
 public:
  using State = typename Space::State;
  using Child = typename Space::Child;

  /// Valid until the next insertion.
  using Entry = Byte*;

  struct Insertion {
    Entry entry;
    bool is_new;  ///< If not, the entry is unchanged.
  };

  StateTable(const Space& space, Run& run) : space_(space), run_(run), block_(run) {
    resize(first_groups * group_bytes());
  }

  /// Starts to fetch what a look-up of this hash will read. Were it not inlined, GCC would delete a
  /// call to it as having no effect.
  [[gnu::always_inline]] void prefetch(Hash hash) const {
    const Choices groups = choices_for(hash, check_of(hash));
    for (const Byte* group : {groups.first, groups.second}) {
      __builtin_prefetch(group, 0, level_two_cache);
      // A small group may straddle two lines. Of a large one, most look-ups read only the tags.
      if (group_bytes() != cache_line_bytes && group_bytes() < 2 * cache_line_bytes)
        __builtin_prefetch(group + group_bytes() - 1, 0, level_two_cache);
    }
  }

  /// Does the same for many. A prefetch that misses the TLB holds up what follows it, and the
  /// misses overlap only if they come close together: so gather the hashes first.
  [[gnu::always_inline]] void prefetch(std::span<const Hash> hashes) const {
    for (const Hash hash : hashes) prefetch(hash);
  }

  /// The state's entry, or null.
  Entry find(const State& state, Hash hash) const {
    const Choices groups = choices_for(hash, check_of(hash));
    const SlotTags tags(groups.first, groups.second);
    if (const Entry entry = find_in(groups, tags, state, hash)) return entry;
    return tags.free() != 0 ? nullptr : find_after(groups.second, state, hash);
  }

  Insertion insert(const Child& child, Mark mark = {}) {
    if (room_ == 0) [[unlikely]] {
      make_room();
    }
    const Choices groups = choices_for(child.hash, check_of(child.hash));
    const SlotTags tags(groups.first, groups.second);
    if (const Entry known = find_in(groups, tags, child.state, child.hash)) return {known, false};
    if (tags.free() == 0) [[unlikely]] {
      if (const Entry known = find_after(groups.second, child.state, child.hash)) {
        return {known, false};
      }
    }
    --room_;
    const Entry entry = claim(groups, tags.free(), tag_of(child.hash));
    entry[0] = check_of(child.hash) << 2 | index_of(child.move);
    space_.write_key(entry + 1, child.state, child.hash);
    set_mark(entry, mark);
    return {entry, true};
  }

  /// Adds a state that no move led to.
  void insert_root(const State& state, Mark mark = {}) {
    insert({.state = state, .hash = space_.hash(state)}, mark);
  }

  Mark mark_of(Entry entry) const { return read_field<Mark>(entry + 1 + space_.key_bytes()); }

  void set_mark(Entry entry, Mark mark) {
    if constexpr (mark_bytes > 0) write_field(entry + 1 + space_.key_bytes(), mark);
  }

  static void set_move(Entry entry, Move move) { entry[0] = (entry[0] & ~3) | index_of(move); }

  /// The move that reached the state.
  static Move move_of(Entry entry) { return static_cast<Move>(entry[0] & 3); }
  Move move_to(const State& state) const { return move_of(find(state, space_.hash(state))); }

  /// Calls `visit(entry)` for each state.
  template <class Visit>
  void for_each(Visit visit) const {
    for (std::size_t index = 0; index < groups_; ++index) {
      if (index % groups_between_pauses == 0) run_.check_clock();
      Byte* group = group_at(index);
      for (std::size_t slot = 0; slot < group_slots && group[slot] != 0; ++slot) {
        visit(entry_at(group, slot));
      }
    }
  }

  /// The recorded moves from `root` to `state`.
  Moves path(const State& root, const State& state) const {
    return space_.path(root, state, [this](const State& step) { return move_to(step); });
  }

 private:
  using GroupTags = detail::GroupTags;
  using SlotTags = detail::SlotTags;

  struct Choices {
    Byte* first;
    Byte* second;
  };

  static constexpr std::size_t mark_bytes = std::is_empty_v<Mark> ? 0 : sizeof(Mark);
  static constexpr std::size_t group_slots = sizeof(GroupTags);

  static constexpr std::size_t first_groups = 64;
  /// How far the second group may be from the first.
  static constexpr std::size_t reach = 16;
  /// A table smaller than this triples, since only time matters there.
  static constexpr std::size_t small_bytes = std::size_t{512} << 10;
  /// Growth costs time and saves memory; smaller entries can afford larger steps.
  static constexpr double growth = mark_bytes == 0 ? 1.65 : 1.45;
  static constexpr double usual_load = 0.88;
  /// Slow, but better than stopping when the memory limit forbids growth.
  static constexpr double last_resort_load = 0.96;
  static constexpr std::size_t groups_between_pauses = 1024;
  static constexpr std::size_t groups_read_ahead = 48;

  static Byte tag_of(Hash hash) { return hash | 0x80; }
  static Byte check_of(Hash hash) { return (hash & ((1 << detail::hash_tail_bits) - 1)) >> 7; }
  static unsigned free_slots(const Byte* group) { return SlotTags(group, group).free(); }

  std::size_t entry_bytes() const { return 1 + space_.key_bytes() + mark_bytes; }

  std::size_t group_bytes() const { return sizeof(GroupTags) + group_slots * entry_bytes(); }
  Byte* group_at(std::size_t index) const { return block_.data() + index * group_bytes(); }
  Byte* next_group(Byte* group) const {
    group += group_bytes();
    return group == end_ ? block_.data() : group;
  }
  Entry entry_at(Byte* group, std::size_t slot) const {
    return group + sizeof(GroupTags) + slot * entry_bytes();
  }

  Choices choices_for(Hash hash, Byte check) const {
    Byte* first = group_at((hash >> 32) * (groups_ - reach) >> 32);
    return {first, first + (1 + check % reach) * group_bytes()};
  }

  Entry find_in(Choices groups, SlotTags tags, const State& state, Hash hash) const {
    for (unsigned slots = tags.tagged(tag_of(hash)); slots != 0; slots &= slots - 1) {
      const unsigned slot = std::countr_zero(slots);
      const Entry entry =
          entry_at(slot < group_slots ? groups.first : groups.second, slot % group_slots);
      if (entry[0] >> 2 == check_of(hash) && space_.key_matches(entry + 1, state, hash)) {
        return entry;
      }
    }
    return nullptr;
  }

  [[gnu::noinline]] Entry find_after(Byte* group, const State& state, Hash hash) const {
    do {
      group = next_group(group);
      if (const Entry entry = find_in({group, group}, {group, group}, state, hash)) return entry;
    } while (free_slots(group) == 0);
    return nullptr;
  }

  /// Tags the slot in which a new state belongs, given the free slots of its two groups.
  Entry claim(Choices groups, unsigned free, Byte tag) const {
    // Slots fill from the lowest, so the emptier group has the larger set of free ones.
    const unsigned in_first = free % (1 << group_slots);
    const unsigned in_second = free >> group_slots;
    Byte* group = in_first > in_second ? groups.first : groups.second;
    free = std::max(in_first, in_second);
    while (free == 0) free = free_slots(group = next_group(group));
    const unsigned slot = std::countr_zero(free);
    write_field(group, read_field<GroupTags>(group) | GroupTags{tag} << slot * 8);
    return entry_at(group, slot);
  }

  std::size_t next_bytes() const {
    const std::size_t bytes = block_.size();
    if (bytes < small_bytes) return bytes * 3;
    const auto wanted = static_cast<std::size_t>(static_cast<double>(bytes) * growth);
    if (wanted <= huge_page_bytes) return wanted;
    // Blocks round up, so this gives the nearest number of huge pages.
    return occupied_bytes(std::max({wanted - huge_page_bytes / 2, bytes + 1, huge_page_bytes}));
  }

  std::size_t capacity_at(double load) const { return load * (groups_ * group_slots); }

  void set_capacity(std::size_t capacity) {
    room_ += capacity - std::exchange(capacity_, capacity);
  }

  [[gnu::noinline]] void make_room() {
    const std::size_t bytes = next_bytes();
    const bool affordable = block_.cost_of_growing(bytes) <= run_.memory_left();
    if (!affordable && capacity_ < capacity_at(last_resort_load)) {
      set_capacity(capacity_at(last_resort_load));
    } else {
      resize(bytes);
    }
  }

  /// If this throws SearchStopped, the table is fit only to be destroyed.
  void resize(std::size_t bytes) {
    block_.grow(bytes);
    const std::size_t old_groups = std::exchange(groups_, bytes / group_bytes());
    end_ = group_at(groups_);
    std::vector<Byte> strays;
    for (std::size_t index = old_groups; index-- > 0;) {
      if (index % groups_between_pauses == 0) run_.check_clock();
      __builtin_prefetch(group_at(index - std::min(index, groups_read_ahead)));
      vacate(group_at(index), strays);
    }
    for (std::size_t at = 0; at < strays.size(); at += 1 + entry_bytes()) {
      const Choices groups = new_choices(&strays[at + 1]);
      const unsigned free = SlotTags(groups.first, groups.second).free();
      std::memcpy(claim(groups, free, strays[at]), &strays[at + 1], entry_bytes());
    }
    set_capacity(capacity_at(usual_load));
  }

  Choices new_choices(const Byte* entry) const {
    return choices_for(space_.rehash(entry + 1), entry[0] >> 2);
  }

  /// Moves a group's states into the groups after it, which have been vacated already. The few that
  /// do not belong there are appended to `strays`, each as its tag and entry.
  void vacate(Byte* group, std::vector<Byte>& strays) {
    const Byte* entry = entry_at(group, 0);
    for (auto tags = read_field<GroupTags>(group); tags != 0; tags >>= 8, entry += entry_bytes()) {
      const Choices groups = new_choices(entry);
      const unsigned free = SlotTags(groups.first, groups.second).free();
      if (groups.first > group && free != 0) [[likely]] {
        __builtin_prefetch(groups.first - std::min<std::size_t>(groups.first - block_.data(),
                                                                groups_read_ahead * group_bytes()));
        std::memcpy(claim(groups, free, static_cast<Byte>(tags)), entry, entry_bytes());
      } else {
        strays.push_back(static_cast<Byte>(tags));
        strays.insert(strays.end(), entry, entry + entry_bytes());
      }
    }
    write_field(group, GroupTags{0});
  }

  const Space& space_;
  Run& run_;
  ChargedBlock block_;
  Byte* end_ = nullptr;
  std::size_t groups_ = 0;
  std::size_t capacity_ = 0;  ///< The states that it may hold before it grows.
  std::size_t room_ = 0;      ///< The part of the capacity that is free.
};

}  // namespace tilebench::kit
