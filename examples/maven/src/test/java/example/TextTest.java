package example;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.Test;

/** Maven runs tests with -ea, so they run the checks too. */
class TextTest {
    @Test
    void removesSpaces() {
        char[] text = " a b  c".toCharArray();
        assertEquals("abc", new String(text, 0, Text.squeeze(text)));
    }

    @Test
    void stillThrowsItsOwnExceptionForNull() {
        assertThrows(NullPointerException.class, () -> Text.squeeze(null));
    }
}
