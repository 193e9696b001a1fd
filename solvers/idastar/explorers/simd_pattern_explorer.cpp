// With one-bit tables on up to 16 cells, finding an entry takes longer than an overlapped read of
// it. So nodes go eight to a vector, as an array for each field, through these stages:
//
//   list_steps     Copies each node once for each move that the automaton allows.
//   follow_blank   Drops the children that a total puts beyond the bound without any read.
//   look_up        Makes the move in one partition, and prefetches the entries.
//   screen         Drops the children that this puts beyond the bound; look_up then does the other.
//   push_children  Stacks those still within the bound, with their stronger partition first.
//   sort_children  With totals, puts on top those that are likeliest to lead to a solution.

#include "tilebench/solvers/heuristics/pattern_sum.hpp"
#include "tilebench/solvers/idastar/explorers/simd_field_explorer.hpp"
#include "tilebench/solvers/idastar/explorers/simd_totals.hpp"
#include "tilebench/solvers/idastar/tree.hpp"

namespace tilebench::idastar::simd {
namespace {

template <int slots>
struct PatternNodes {
  Vector state;
  Trails<2> trails;
  Vector depth_and_gap;
  View<slots> views[2];
};

/// Tables with totals are six times as large, so their batches are wider, to overlap more reads.
template <int slots, bool totals,
          class Base = FieldExplorer<PatternNodes<slots>, totals ? 2 * batch_nodes : batch_nodes>>
class PatternExplorer final : public Base {
 public:
  PatternExplorer(const Tree& tree, const FlatTables& tables, Run& run)
      : Base(tree, run), database_(tree.abilities.pattern_sum->database()), tables_(tables) {}

  void expand(std::size_t count, Bound bound, Tally& tally) override {
    this->take_nodes(count, tally);
    std::size_t steps = this->list_steps(count, steps_.data(), tally);
    if constexpr (totals) steps = follow_blank(steps, bound);
    const std::size_t first_child = size_;
    if (tables_.partitions == 1) {
      look_up<0, 0>(steps);
      push_children<0, 0>(steps, bound, tally);
    } else if (count <= 24) {
      // A narrow batch loses more by waiting for memory twice than a screen would save it.
      look_up<0, 1>(steps);
      push_children<0, 1>(steps, bound, tally);
    } else {
      look_up<0, 0>(steps);
      const std::size_t survivors = screen(steps, bound);
      look_up<1, 1>(survivors);
      push_children<1, 1>(survivors, bound, tally);
    }
    // The automaton outgrows the cache, and these children are the next to be expanded.
    for (std::size_t i = first_child; i < size_; ++i)
      __builtin_prefetch(&tree_.automaton->next(stack_[i]));
    // Order hardly matters if the next batch takes nearly all.
    if (totals && size_ - first_child > count + count / 2) sort_children(first_child);
    tally.next_bound = bound.cost + 2;
  }

 private:
  using Base::step_capacity, Base::size_, Base::stack_, Base::stride_, Base::tree_;
  using Nodes = PatternNodes<slots>;
  using PartitionView = View<slots>;
  using typename Base::Words;
  /// What is read of a table: one entry, or with totals all those of a placement.
  using Word = std::conditional_t<totals, std::int32_t, std::uint8_t>;

  enum Field : std::size_t { AutomatonState, DepthAndGap = Base::first_word, FirstView };

  /// The words of one node, by name.
  struct NamedWords {
    std::int32_t depth_and_gap;
    struct {
      std::int32_t summary;
      std::uint32_t sets[slots];
      ShortOrder orders[slots];
    } views[2];
  };

  static constexpr std::size_t view_fields = field_count_of<PartitionView>;

  Words encode(Tiles tiles, const std::uint8_t* memo, const NodeHead& head) const override {
    const Cost distance = head.h - database_.excess(memo);
    NamedWords node{head.depth << depth_shift};
    const auto cells = locate_tiles(tiles);
    for (int index = 0; const auto& partition : database_.plan().partitions) {
      auto& view = node.views[index];
      view.summary = head.g + (index++ << PartitionView::partition_shift);
      for (int slot = 0; const std::size_t pattern : partition) {
        const Placement placement = database_.placement(pattern, cells);
        const PatternTable& table = database_.table_of(pattern);
        const int value =
            has_sums(tables_.kind) ? table.manhattan(placement) + 2 * memo[pattern] : 0;
        view.summary += value + (value % 4 << (PartitionView::values_shift + 2 * slot));
        view.sets[slot] = placement.mask();
        view.orders[slot] = shortened(placement.order);
        if constexpr (totals) {
          const std::uint32_t total = distance + 2 * database_.surplus(memo, pattern);
          view.orders[slot] |= total << PartitionView::total_shift;
          view.sets[slot] |= known_bits(table, placement) << PartitionView::known_bits_shift;
        }
        ++slot;
      }
    }
    return std::bit_cast<Words>(node);
  }

  static std::uint32_t known_bits(const PatternTable& table, const Placement& placement) {
    const std::uint64_t first = table.entry(placement, std::countr_one(placement.mask()));
    std::uint32_t bits = 0;
    for (int region = 0; region < table.key().shape.cells() - placement.tiles; ++region) {
      bits |= table.total_bit(first + region) << region;
    }
    return bits;
  }

  void decode_head(const Words& words, NodeHead& head) const override {
    const auto node = std::bit_cast<NamedWords>(words);
    head.g = head.depth = node.depth_and_gap >> depth_shift;
    for (const auto& view : node.views) {
      head.h = std::max(head.h, (view.summary & PartitionView::f_mask) - head.g);
      for (const ShortOrder order : view.orders) {
        head.h = std::max<Cost>(head.h, order >> PartitionView::total_shift);
      }
    }
  }

  void decode_tiles(const Words& words, std::span<Tile> tiles) const override {
    const DatabasePlan& plan = database_.plan();
    const auto view = std::bit_cast<NamedWords>(words).views[0];
    for (int slot = 0; const std::size_t pattern :
                       plan.partitions[view.summary >> PartitionView::partition_shift & 1]) {
      const PatternMapping& mapping = plan.patterns[pattern];
      const std::uint32_t set = view.sets[slot];
      for (std::size_t cell = 0; cell < tiles.size(); ++cell) {
        const std::uint32_t bit = 1U << mapping.table_cells[cell];
        if ((set & bit) == 0) continue;
        const int place = std::popcount(set & (bit - 1));
        tiles[cell] = mapping.tiles[view.orders[slot] >> (short_digit_bits * place) & 7];
      }
      ++slot;
    }
  }

  std::int32_t* step_field(std::size_t field) { return &steps_[field * step_capacity]; }

  [[TILEBENCH_VECTOR_CODE]] std::size_t follow_blank(std::size_t steps, Bound bound) {
    std::size_t survivors = 0;
    for (std::size_t done = 0; done < steps; done += width) {
      auto nodes = load_fields<Nodes>(&steps_[done], step_capacity);
      const Vector cell = nodes.state & 15;
      const Vector h = larger(move_blank(tables_, nodes.views[0], cell),
                              move_blank(tables_, nodes.views[1], cell));
      const Vector g = g_of(nodes);
      const unsigned within = lanes_set(first_lanes(steps - done) & (g + h <= bound_at(bound, g)));
      survivors += pack_fields(&steps_[survivors], step_capacity, nodes, within);
    }
    return survivors;
  }

  /// Each loop is short, since the processor overlaps little of one long chain with the next. All
  /// go by whole vectors, so that the end of one foretells the ends of the others.
  template <int first_view, int last_view>
  [[TILEBENCH_VECTOR_CODE]] void look_up(std::size_t steps) {
    const FlatTables& tables = tables_;
    for (std::size_t done = 0; done < steps; done += width) {
      const Vector tile = load(step_field(AutomatonState) + done) & 15;
      const Vector gap = load(step_field(DepthAndGap) + done) & 15;
#pragma GCC unroll 2
      for (int which = first_view; which <= last_view; ++which) {
        std::int32_t* const fields = step_field(FirstView + which * view_fields) + done;
        auto view = load_fields<PartitionView>(fields, step_capacity);
        store_fields(&entries_[which][done], step_capacity,
                     slide_tile<totals>(tables, view, tile | gap << 8, first_lanes(steps - done)));
        store_fields(fields, step_capacity, view);
      }
    }
    for (std::size_t done = 0; done < steps; done += width) {
#pragma GCC unroll 2
      for (int which = first_view; which <= last_view; ++which) {
        const auto moved = load_fields<Placements>(&entries_[which][done], step_capacity);
        store_fields(&entries_[which][done], step_capacity, find_entries<totals>(tables, moved));
      }
    }
    // A prefetch that misses the TLB holds up what follows it, unless that is more prefetches.
    for (std::size_t done = 0; done < steps; done += width) {
#pragma GCC unroll 16
      for (std::size_t lane = first_view * width; lane < (last_view + 1) * width; ++lane) {
        const std::size_t which = lane / width;
        const std::size_t i = done + lane % width;
        const std::int32_t offset = entries_[which][step_capacity + i];
        addresses_[which][i] = tables.entries[entries_[which][i]] + offset;
        __builtin_prefetch(addresses_[which][i]);
        if (totals) __builtin_prefetch(addresses_[which][i] + 3);  // A word may span two lines.
      }
    }
  }

  /// What eight steps' addresses hold. Reading them only as they are needed gives the last
  /// prefetches time to arrive.
  [[TILEBENCH_VECTOR_CODE, gnu::always_inline]] Vector words_at(int view, std::size_t first) const {
    return from_items([&](std::size_t lane) {
      Word word = 0;
      std::memcpy(&word, addresses_[view][first + lane], sizeof word);
      return std::int32_t{word};
    });
  }

  /// Eight steps, with the entries that `look_up` found in some views applied.
  template <int first_view, int last_view>
  [[TILEBENCH_VECTOR_CODE, gnu::always_inline]] Nodes children_at(std::size_t first) const {
    auto nodes = load_fields<Nodes>(&steps_[first], step_capacity);
#pragma GCC unroll 2
    for (int view = first_view; view <= last_view; ++view) {
      const auto entries = load_fields<Entries>(&entries_[view][first], step_capacity);
      if constexpr (totals) {
        apply_totals(tables_, nodes.views[view], entries, words_at(view, first));
      } else {
        apply_own_bits(nodes.views[view], entries.ids, words_at(view, first) >> entries.shifts);
      }
    }
    return nodes;
  }

  [[TILEBENCH_VECTOR_CODE]] static Vector g_of(const Nodes& nodes) {
    return nodes.depth_and_gap >> depth_shift;
  }

  [[TILEBENCH_VECTOR_CODE]] static Vector f_of(const PartitionView& view, Vector g) {
    Vector f = view.summary & PartitionView::f_mask;
#pragma GCC unroll 4
    for (int slot = 0; totals && slot < slots; ++slot) f = larger(f, g + total_of(view, slot));
    return f;
  }

  [[TILEBENCH_VECTOR_CODE]] std::size_t screen(std::size_t steps, Bound bound) {
    std::size_t survivors = 0;
    for (std::size_t done = 0; done < steps; done += width) {
      const Nodes nodes = children_at<0, 0>(done);
      const Vector f = f_of(nodes.views[0], g_of(nodes));
      const unsigned within = lanes_set(first_lanes(steps - done) & (f <= bound.cost));
      survivors += pack_fields(&steps_[survivors], step_capacity, nodes, within);
    }
    return survivors;
  }

  template <int first_view, int last_view>
  [[TILEBENCH_VECTOR_CODE]] void push_children(std::size_t steps, Bound bound, Tally& tally) {
    for (std::size_t done = 0; done < steps; done += width) {
      Nodes nodes = children_at<first_view, last_view>(done);
      const Vector g = g_of(nodes);
      const Vector first_f = f_of(nodes.views[0], g);
      const Vector second_f = f_of(nodes.views[1], g);
      swap_fields(nodes.views[0], nodes.views[1], second_f > first_f);
      const Vector f = larger(first_f, second_f);
      const unsigned within = lanes_set(first_lanes(steps - done) & (f <= bound_at(bound, g)));
      const unsigned solved = within & lanes_set(f == g);
      nodes.trails.add_solutions(solved, tally);
      size_ += pack_fields(stack_.data() + size_, stride_, nodes, within ^ solved);
    }
  }

  /// Sorts the stack from `first` up, so that the least score is on top. The greatest of a node's
  /// sums and totals bounds its distance, but their mean tells more of it, and is the score.
  [[TILEBENCH_VECTOR_CODE]] void sort_children(std::size_t first) {
    const auto count = static_cast<std::int32_t>(size_ - first);
    std::array<std::int32_t, step_capacity> scores;
    std::array<std::int32_t, step_capacity> places;
    for (std::int32_t done = 0; done < count; done += width) {
      const auto nodes = load_fields<Nodes>(&stack_[first + done], stride_);
      store_fields(&steps_[done], step_capacity, nodes);
      Vector score{};
      for (const PartitionView& view : nodes.views) {
        score += view.summary & PartitionView::f_mask;
        for (int slot = 0; slot < slots; ++slot) score += total_of(view, slot);
      }
      store(&scores[done], score * int{step_capacity} + done + lane_numbers());  // No ties.
    }
    // A child's place is the number of greater scores. Counting them has no branches.
    for (std::int32_t done = 0; done < count; done += width) {
      Vector greater{};
      for (std::int32_t i = 0; i < count; ++i) greater -= scores[i] > load(&scores[done]);
      store(&places[done], greater);
    }
    for (std::int32_t i = 0; i < count; ++i) {
      std::int32_t* const to = &stack_[first + places[i]];
#pragma GCC unroll 32
      for (std::size_t field = 0; field < Base::field_count; ++field)
        to[field * stride_] = step_field(field)[i];
    }
  }

  const PatternDatabase& database_;
  const FlatTables& tables_;
  std::array<std::int32_t, Base::field_count * step_capacity> steps_{};
  /// For each view, the steps' Placements, and then their Entries in the same fields.
  std::array<std::int32_t, field_count_of<Entries> * step_capacity> entries_[2];
  std::array<const std::uint8_t*, step_capacity> addresses_[2];
};

template <int slots>
std::unique_ptr<Explorer> make_pattern_explorer(const Tree& tree, const FlatTables& tables,
                                                Run& run) {
  if (has_totals(tables.kind))
    return std::make_unique<PatternExplorer<slots, true>>(tree, tables, run);
  return std::make_unique<PatternExplorer<slots, false>>(tree, tables, run);
}

}  // namespace

std::optional<Explorers> pattern_explorers(const Tree& tree) {
  const PatternSum* heuristic = tree.abilities.pattern_sum;
  if (heuristic == nullptr || !FlatTables::can_serve(heuristic->database())) return std::nullopt;
  const auto tables = std::make_shared<FlatTables>(heuristic->database());
  const auto make = [&tree, tables](Run& run) {
    return tables->slots <= 2 ? make_pattern_explorer<2>(tree, *tables, run)
                              : make_pattern_explorer<FlatTables::most_slots>(tree, *tables, run);
  };
  return Explorers{"simd patterns", make, has_totals(tables->kind)};
}

}  // namespace tilebench::idastar::simd
