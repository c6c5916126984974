#pragma once

#include <memory>

namespace toroscope {

/// Owns an object of a class that has `clone()`, and copies it as a value. It may be null.
template <typename Interface>
class Cloned {
public:
    explicit Cloned(std::unique_ptr<Interface> object = nullptr) : m_object(std::move(object)) {}
    Cloned(const Cloned& other) : m_object(other ? other->clone() : nullptr) {}
    Cloned(Cloned&&) noexcept = default;
    // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it copies before it lets go
    Cloned& operator=(const Cloned& other) { return *this = Cloned(other); }
    Cloned& operator=(Cloned&&) noexcept = default;
    ~Cloned() = default;

    explicit operator bool() const { return m_object != nullptr; }
    Interface* operator->() { return m_object.get(); }
    const Interface* operator->() const { return m_object.get(); }
    const Interface& operator*() const { return *m_object; }

private:
    std::unique_ptr<Interface> m_object;
};

} // namespace toroscope
