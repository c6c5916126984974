#pragma once

#include <array>

namespace toroscope {

/// A point or direction in the scene, where neighbouring units are 1 apart and z is up.
struct Vec3 {
    std::array<double, 3> values{};

    constexpr Vec3() = default;
    constexpr Vec3(double x, double y, double z) : values{x, y, z} {}

    static constexpr Vec3 along(int axis, double length = 1) {
        return {axis == 0 ? length : 0, axis == 1 ? length : 0, axis == 2 ? length : 0};
    }

    constexpr double operator[](int axis) const { return values[axis]; }
    constexpr double& operator[](int axis) { return values[axis]; }
    bool operator==(const Vec3&) const = default;
};

constexpr Vec3 operator+(const Vec3& a, const Vec3& b) {
    return {a[0] + b[0], a[1] + b[1], a[2] + b[2]};
}

constexpr Vec3 operator-(const Vec3& a, const Vec3& b) {
    return {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
}

constexpr Vec3 operator*(const Vec3& a, double factor) {
    return {a[0] * factor, a[1] * factor, a[2] * factor};
}

constexpr Vec3 between(const Vec3& from, const Vec3& to, double share) {
    return from + (to - from) * share;
}

constexpr double dot(const Vec3& a, const Vec3& b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

} // namespace toroscope
