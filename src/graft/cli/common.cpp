#include "graft/cli/common.hpp"

#include <malloc.h>
#include <semaphore.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <ctime>
#include <system_error>
#include <thread>

#include "graft/base/error.hpp"

namespace graft::cli {
namespace {

sem_t signal_semaphore;
std::atomic<std::time_t> interrupted_at = 0;

// Tools such as timeout(1) send one request twice, so only a later signal ends the process.
void on_signal(int signal) {
  const std::time_t now = std::time(nullptr);
  std::time_t first = 0;
  if (interrupted_at.compare_exchange_strong(first, now)) {
    sem_post(&signal_semaphore);
  } else if (now > first + 1) {
    _exit(128 + signal);
  }
}

}  // namespace

int run_guarded(const std::function<int()>& body) {
  // A closed pipe or a size limit should fail a write, not end the program in the middle of one.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  // A search frees and allocates whole paths of clones. Handing their memory back to the system
  // each time can take longer than the search itself.
  constexpr int retained_bytes = 256 << 20;
  mallopt(M_TRIM_THRESHOLD, retained_bytes);
  mallopt(M_MMAP_THRESHOLD, retained_bytes / 8);
  try {
    return body();
  } catch (const InputError& error) {
    print_note("error: {}", error.what());
    return 2;
  } catch (const std::bad_alloc&) {
    print_note("error: out of memory");
  } catch (const std::exception& error) {
    print_note("error: {}", error.what());
  }
  return 1;
}

std::stop_token catch_interrupts() {
  // request_stop() is not async-signal-safe, so the handler wakes a thread that calls it.
  static const std::stop_token token = [] {
    std::stop_source source;
    sem_init(&signal_semaphore, 0, 0);
    std::jthread([source]() mutable {
      while (sem_wait(&signal_semaphore) != 0) {  // EINTR
      }
      source.request_stop();
    }).detach();
    return source.get_token();
  }();
  std::signal(SIGINT, on_signal);
  std::signal(SIGTERM, on_signal);
  return token;
}

void run_all(std::initializer_list<std::function<void()>> actions) {
  std::exception_ptr failure;
  for (const std::function<void()>& action : actions) {
    try {
      action();
    } catch (const std::exception&) {
      if (!failure) failure = std::current_exception();
    }
  }
  if (failure) std::rethrow_exception(failure);
}

void print_output(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
  }
}

void StatusLine::show(std::string_view text) {
  static const bool is_terminal = isatty(STDERR_FILENO) != 0;
  if (is_terminal) std::fprintf(stderr, "\r%.*s\033[K", static_cast<int>(text.size()), text.data());
}

}  // namespace graft::cli
