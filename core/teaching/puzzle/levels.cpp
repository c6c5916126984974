#include "core/teaching/puzzle/levels.h"

#include "core/base/text.h"

namespace toroscope {

std::span<const PuzzleLevel> puzzleLevels() {
    static const std::vector<PuzzleLevel> levels{
        {.id = "line",
         .title = "One line",
         .hint = "A job needs units that are next to each other. If two jobs end at the same time, "
                 "put them side by side. Then they leave one wide gap.",
         .network = "mesh",
         .dims = {8, 1, 1},
         .maxHops = 1,
         .shapes = {{1}, {2}, {2}, {3}, {3}, {4}, {5}},
         .torusShare = 0,
         .jobs = 7},
        {.id = "sheet",
         .title = "Sticks and sheets",
         .hint = "A job needs a rectangle, and you may turn it. Look at the later jobs in the "
                 "queue, and keep room for the large ones.",
         .network = "mesh",
         .dims = {4, 4, 1},
         .maxHops = 1,
         .shapes = {{2, 1}, {2, 1}, {3, 1}, {4, 1}, {2, 2}, {3, 2}, {3, 3}, {4, 2}},
         .torusShare = 0,
         .jobs = 8},
        {.id = "rings",
         .title = "Rings on a multi-torus",
         .hint = "Each job needs a ring of its own links. Its units do not have to be neighbours, "
                 "but units that are far apart use more links.",
         .network = "multi-torus",
         .dims = {8, 1, 1},
         .maxHops = 4,
         .shapes = {{2}, {2}, {2}, {3}, {3}, {4}},
         .torusShare = 1,
         .jobs = 8},
        {.id = "torus",
         .title = "The plain torus",
         .hint = "A torus job takes all the links of every row and column that it is in. A mesh "
                 "job takes only the links between its own units.",
         .network = "torus",
         .dims = {4, 4, 1},
         .maxHops = 4,
         .shapes = {{2, 1}, {2, 1}, {3, 1}, {2, 2}, {2, 2}, {3, 2}, {4, 2}},
         .torusShare = 0.5,
         .jobs = 9},
        {.id = "box",
         .title = "Three dimensions",
         .hint = "A job needs a box, and you may turn it in any direction. Drag the picture to see "
                 "the machine from another side.",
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
