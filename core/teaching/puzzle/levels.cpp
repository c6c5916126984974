#include "core/teaching/puzzle/levels.h"

#include "core/base/text.h"

namespace toroscope {

std::span<const PuzzleLevel> puzzleLevels() {
    static const std::vector<PuzzleLevel> levels{
        {.id = "line",
         .title = "One line",
         .hint = "A job needs units side by side. Put jobs that end together next to each other, "
                 "so that they leave one wide gap.",
         .network = "mesh",
         .dims = {8, 1, 1},
         .maxHops = 1,
         .shapes = {{1}, {2}, {2}, {3}, {3}, {4}, {5}},
         .torusShare = 0,
         .jobs = 7},
        {.id = "sheet",
         .title = "Sticks and sheets",
         .hint = "A job needs a rectangle, either way round. Look down the queue, and keep room "
                 "for the large ones.",
         .network = "mesh",
         .dims = {4, 4, 1},
         .maxHops = 1,
         .shapes = {{2, 1}, {2, 1}, {3, 1}, {4, 1}, {2, 2}, {3, 2}, {3, 3}, {4, 2}},
         .torusShare = 0,
         .jobs = 8},
        {.id = "rings",
         .title = "Rings on a multi-torus",
         .hint = "Each job closes a ring, on links of its own. Its units need not be neighbours, "
                 "but far ones use up the links.",
         .network = "multi-torus",
         .dims = {8, 1, 1},
         .maxHops = 4,
         .shapes = {{2}, {2}, {2}, {3}, {3}, {4}},
         .torusShare = 1,
         .jobs = 8},
        {.id = "torus",
         .title = "The plain torus",
         .hint = "A torus job takes all the links of every row and column that it is in. Meshes "
                 "take only those between their units.",
         .network = "torus",
         .dims = {4, 4, 1},
         .maxHops = 4,
         .shapes = {{2, 1}, {2, 1}, {3, 1}, {2, 2}, {2, 2}, {3, 2}, {4, 2}},
         .torusShare = 0.5,
         .jobs = 9},
        {.id = "box",
         .title = "Three dimensions",
         .hint = "A job needs a box, any way up. Drag to look round the machine.",
         .network = "mesh",
         .dims = {4, 3, 2},
         .maxHops = 1,
         .shapes = {{2, 1, 1}, {3, 1, 1}, {2, 2, 1}, {3, 2, 1}, {2, 2, 2}, {3, 2, 2}, {4, 2, 1}},
         .torusShare = 0,
         .jobs = 10},
    };
    return levels;
}

const PuzzleLevel& puzzleLevelNamed(std::string_view id) {
    return puzzleLevels()[indexOfName("level", id, puzzleLevels(), &PuzzleLevel::id)];
}

} // namespace toroscope
