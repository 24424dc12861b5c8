#pragma once

// What both networks need of libtorch. Only the module includes it.

// Clang reads libtorch 1.13 as C++20 only if this header comes first.
#include <ATen/core/ivalue.h>

#include <ATen/Parallel.h>
#include <dlfcn.h>
#include <malloc.h>
#include <torch/autograd.h>
#include <torch/optim/adam.h>
#include <torch/utils.h>

#include <algorithm>
#include <utility>

namespace graft {

/// The trainer runs its own threads, and batches are too small to gain from more.
inline void configure_thread() {
  thread_local bool configured = false;
  if (std::exchange(configured, true)) return;
  at::set_num_threads(1);
  if (void* limit = dlsym(RTLD_DEFAULT, "openblas_set_num_threads")) {
    reinterpret_cast<void (*)(int)>(limit)(1);
  }
#ifdef __GLIBC__
  // Otherwise each step hands its tensors' pages back to the system and faults them in again.
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 256 << 20);
#endif
}

/// One step of `adam` on `loss`, with the gradient of `weights` clipped to `max_norm`.
inline void take_step(torch::optim::Adam& adam, const torch::Tensor& weights,
                      const torch::Tensor& loss, float max_norm, double learning_rate) {
  adam.zero_grad();
  loss.backward();
  const torch::NoGradGuard no_gradients;
  const torch::Tensor& gradient = weights.grad();
  gradient.mul_(max_norm / std::max(max_norm, gradient.norm().item<float>()));
  adam.param_groups()[0].options().set_lr(learning_rate);
  adam.step();
}

}  // namespace graft
