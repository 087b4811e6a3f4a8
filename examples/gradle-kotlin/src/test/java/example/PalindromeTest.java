package example;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

/** Gradle runs tests with -ea, so they run the checks too. */
class PalindromeTest {
    @Test
    void acceptsPalindromes() {
        assertTrue(Palindrome.isPalindrome("level"));
        assertTrue(Palindrome.isPalindrome(""));
    }

    @Test
    void rejectsOtherWords() {
        assertFalse(Palindrome.isPalindrome("lever"));
    }
}
