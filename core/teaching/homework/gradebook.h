#pragma once

#include "core/teaching/homework/assignment.h"
#include "core/teaching/homework/marking.h"

namespace toroscope {

/// One row a student, and one column a task.
struct Gradebook {
    struct Column {
        std::string name;
        double points = 0;
    };
    struct Row {
        std::string student;
        std::vector<double> points;     ///< by column
        std::vector<std::string> flags; ///< what the lecturer should look at

        double total() const;
    };

    std::string title;
    std::vector<Column> columns;
    std::vector<Row> rows; ///< by name

    double outOf() const;
};

/// To two decimals. A puzzle earns no more for beating the allocators than for matching them.
double pointsFor(double weight, int score, int outOf);

/// With no assignment, the tasks are all that anyone did, each worth what its marks are out of.
/// Files that name no student are left out.
Gradebook gradebookOf(const std::vector<HandedIn>& files, const Assignment* assignment);

std::string gradebookCsv(const Gradebook& book);
/// The totals alone, under the headings that Canvas insists on.
std::string canvasCsv(const Gradebook& book);

} // namespace toroscope
