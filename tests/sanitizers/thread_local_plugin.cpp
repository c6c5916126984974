/// Stands for a graphics driver: loaded late, so each thread's copy of its data is on the heap.
extern "C" void* threadLocalBlock() {
    thread_local int block = 0;
    return &block;
}
