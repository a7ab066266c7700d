/* Preloaded into Redis, it sets the wall clock back by the seconds in the file $SECONDS_BACK. */
#include <fcntl.h>
#include <stdlib.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

int gettimeofday(struct timeval *restrict time, void *restrict zone) {
  char seconds[16] = {0};
  int file = open(getenv("SECONDS_BACK"), O_RDONLY);
  if (read(file, seconds, sizeof seconds - 1) < 0) abort();
  close(file);
  struct timespec now;
  clock_gettime(CLOCK_REALTIME, &now);
  *time = (struct timeval){now.tv_sec - atol(seconds), now.tv_nsec / 1000};
  return 0;
}
