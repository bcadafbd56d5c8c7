/* The plain count: for each direction and each cell, see whether the far end is on the board.
   Usage: walk SIDE DIMENSION LENGTH */
#include <stdio.h>
#include <stdlib.h>

/* Steps a counter whose digits run from `least` to `most`. Returns 0 when it rolls over. */
static int next(int *counter, int digits, int least, int most) {
    int digit = 0;
    while (digit < digits && counter[digit] == most) counter[digit++] = least;
    if (digit == digits) return 0;
    counter[digit]++;
    return 1;
}

int main(int argc, char **argv) {
    if (argc != 4) return 2;
    const int side = atoi(argv[1]), axes = atoi(argv[2]), reach = atoi(argv[3]) - 1;
    int direction[32] = {0}, start[32] = {0};
    long long found = 0;
    /* Counting up from all zeros meets one of each pair of opposite directions. */
    while (next(direction, axes, -1, 1)) {
        for (int more = 1; more; more = next(start, axes, 0, side - 1)) {
            int axis;
            for (axis = 0; axis < axes; axis++) {
                const unsigned end = start[axis] + reach * direction[axis];
                if (end >= (unsigned)side) break;
            }
            found += axis == axes;
        }
    }
    printf("%lld\n", found);
    return 0;
}
