package example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

/** Gradle runs tests with -ea, so they run the checks too. */
class SearchTest {
    @Test
    void countsSmallerValues() {
        assertEquals(2, Search.countBelow(new int[] {1, 3, 5, 5, 8}, 5));
    }

    @Test
    void countsNothingInAnEmptyArray() {
        assertEquals(0, Search.countBelow(new int[0], 5));
    }
}
