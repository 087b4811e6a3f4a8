package example;

/** Tests words from both ends. */
public final class Palindrome {
    private Palindrome() {}

    /** Whether a word reads the same backwards. Holdfast proves that left + right + 1 is the word's length. */
    public static boolean isPalindrome(String word) {
        for (int left = 0, right = word.length() - 1; left < right; left++, right--) {
            if (word.charAt(left) != word.charAt(right)) {
                return false;
            }
        }
        return true;
    }
}
