#pragma once

#include "core/policy/allocate/allocator.h"

#include <span>

namespace toroscope {

/// For an allocator that can promise more, such as Allocator::fullerNeverHelps, once it knows all
/// that jobs will ask of it.
class TailoredAllocator {
public:
    virtual ~TailoredAllocator() = default;
    /// One that gives the same answers.
    virtual AllocatorPtr tailoredTo(std::span<const Request> requests) const = 0;
};

inline AllocatorPtr tailored(const AllocatorPtr& allocator, std::span<const Request> requests) {
    const auto* tailor = dynamic_cast<const TailoredAllocator*>(allocator.get());
    return tailor != nullptr ? tailor->tailoredTo(requests) : allocator;
}

} // namespace toroscope
