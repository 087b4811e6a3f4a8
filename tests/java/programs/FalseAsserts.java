import java.lang.reflect.Field;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.function.IntSupplier;

/**
 * One false assert for each way that Java differs from mathematics and from C. None may be proved, and main shows that
 * each really fails.
 */
public class FalseAsserts {
    static int counter;
    static int[] shared = new int[1];
    static volatile boolean racing;
    int field;
    private final int fixed;

    FalseAsserts(int value) {
        fixed = value;
    }

    static void intsWrap(int x) {
        assert x + 1 > x;
    }

    static void longsWrap(long x) {
        assert x - 1 < x;
    }

    static void productIsAnIntFirst(int x) {
        long square = x * x;
        assert square >= 0;
    }

    static void negationWraps(int x) {
        assert x >= 0 || -x > 0;
    }

    static void absoluteValueWraps(int x) {
        assert Math.abs(x) >= 0;
    }

    static void quotientWraps(int x) {
        assert x >= 0 || x / -1 > 0;
    }

    static void divisionTruncates(int x) {
        assert x / 2 * 2 <= x;
    }

    static void remainderKeepsItsSign(int x) {
        assert x % 2 == 0 || x % 2 == 1;
    }

    static void floorModTakesTheDivisorsSign(int x) {
        assert Math.floorMod(x, -3) >= 0;
    }

    static void shiftCountsAreMasked(int count) {
        assert count < 32 || 1 << count == 0;
    }

    static void longShiftCountsHaveSixBits(long x) {
        assert x << 32 == x;
    }

    static void longCountsDoNotWidenAShift(int x) {
        assert x != 1 || x << 32L != 1;
    }

    static void unsignedShiftByZeroKeepsTheSign(int x, int count) {
        assert x >>> count >= 0;
    }

    static void bytesWidenBeforeAnUnsignedShift(byte b) {
        b >>>= 1;
        assert b >= 0;
    }

    static void compoundAssignmentNarrows(short s) {
        int before = s;
        s += 1000;
        assert s > before;
    }

    static void compoundAssignmentMayComputeInDouble(int x) {
        int before = x;
        x *= 0.5;
        assert x == 0 || x == before;
    }

    static void charsAreUnsigned(char c) {
        char before = c--;
        assert c < before;
    }

    static void bytesAreSigned(int x) {
        assert x < 0 || x > 255 || (byte) x == x;
    }

    static void floatsLoseBits(int x) {
        assert (int) (float) x == x;
    }

    static void notANumberIsUnequal(double d) {
        assert d == d;
    }

    static void boxesAreComparedByIdentity(int x) {
        Integer first = x;
        Integer second = x;
        assert first == second;
    }

    static void smallBoxesAreShared(int x) {
        Integer first = x;
        Integer second = x;
        assert first != second;
    }

    static void operandsRunLeftToRight(int i) {
        int sum = i + ++i;
        assert sum == 2 * i;
    }

    static void postfixAssignmentIsLost(int i) {
        int before = i;
        i = i++;
        assert i != before;
    }

    static void compoundAssignmentReadsFirst(int i) {
        i += i = 3;
        assert i == 6;
    }

    static void theArrayIsChosenBeforeTheIndex(int[] a, int[] b) {
        int unused = a[(a = b).length];
        assert a.length > b.length;
    }

    static void casesFallThrough(int x) {
        int y = 0;
        switch (x) {
            case 1:
                y++;
            case 2:
                y++;
                break;
            default:
        }
        assert y <= 1;
    }

    static void arrowsDoNotFallThrough(int x) {
        int y = 0;
        switch (x) {
            case 1 -> y = 1;
            default -> y = 2;
        }
        assert y == 2;
    }

    static void labelsLeaveOuterLoops(int n) {
        int i = 0;
        outer:
        while (i < 5) {
            for (int j = 0; j < n; j++) {
                break outer;
            }
            i++;
        }
        assert i == 5;
    }

    static void handlersSeeHalfDoneWork(int[] a) {
        int x = 0;
        int y = 0;
        try {
            x++;
            a[0] = 1;
            y++;
        } catch (RuntimeException e) {
            assert x == y;
        }
    }

    static void aCaughtDivisionProvesNothing(int d) {
        try {
            counter = 1 / d;
        } catch (ArithmeticException e) {
            counter = 0;
        }
        assert d != 0;
    }

    static void finallyRunsOnABreak(int n) {
        int x = 0;
        do {
            try {
                break;
            } finally {
                x = n;
            }
        } while (n > 0);
        assert x == 0;
    }

    @SuppressWarnings("finally")
    static int overridden() {
        try {
            return 1;
        } finally {
            return 2;
        }
    }

    static void finallyOverridesAReturn() {
        assert overridden() == 1;
    }

    static void closingCanThrow() {
        int x = 0;
        try (AutoCloseable resource = () -> Integer.parseInt("")) {
            x = 1;
        } catch (Exception e) {
            assert x == 0;
        }
    }

    static final class Door {
        final java.io.StringReader reader = new java.io.StringReader("");
    }

    static void aResourceMayBeAnExpression(Door[] doors) {
        int i = 0;
        try (doors[i++].reader) {
            assert i == 0;
        }
    }

    static <T extends Number> int kindOf(T number) {
        return 1;
    }

    static <T extends CharSequence> int kindOf(T text) {
        return 2;
    }

    static void overloadsMayDifferOnlyInABound() {
        assert kindOf("text") == 1;
    }

    static void nullCanBeConcatenated(String s) {
        counter = (s + 1).length();
        assert s != null;
    }

    static void nullHasStaticMembers(FalseAsserts object) {
        object.counter = 1;
        assert object != null;
    }

    static void arraysAlias(int[] a, int[] b) {
        a[0] = 1;
        b[0] = 2;
        assert a[0] == 1;
    }

    static void newArraysCanBeShared() {
        int[] a = {1};
        int[] b = a;
        b[0] = 2;
        assert a[0] == 1;
    }

    static void lambdasWriteCapturedArrays() {
        int[] cell = {0};
        IntSupplier bump = () -> cell[0]++;
        bump.getAsInt();
        assert cell[0] == 0;
    }

    void objectsAlias(FalseAsserts other) {
        field = 1;
        other.field = 2;
        assert field == 1;
    }

    static void bump() {
        counter++;
    }

    static void calleesWriteFields() {
        counter = 0;
        bump();
        assert counter == 0;
    }

    static final class Lazy {
        static int value = ++counter;
    }

    static void readingAFieldRunsAnInitialiser() {
        counter = 0;
        int unused = Lazy.value;
        assert counter == 0;
    }

    static void concatenationCallsToString(Object object) {
        counter = 0;
        String unused = "" + object;
        assert counter == 0;
    }

    int size() {
        return 1;
    }

    void methodsAreOverridden() {
        assert size() == 1;
    }

    static void aCharSequenceCanSayAnything(CharSequence text) {
        assert text.length() >= 0;
    }

    static void theEmptyStringIsFoundAtTheEnd(String text, String part) {
        assert text.lastIndexOf(part) < text.length();
    }

    static void aSearchFromBeyondTheEndCanSucceed(String text, String part, int from) {
        int found = text.indexOf(part, from);
        assert found == -1 || found >= from;
    }

    static void theMiddleOverflows(int low, int high) {
        assert low < 0 || low > high || (low + high) / 2 >= low;
    }

    static void countersWrapInLoops(int n) {
        for (byte i = 0; i <= n; i++) {
            assert i >= 0;
        }
    }

    /** The rest fail only by a race or by reflection. */
    static void fieldsRace() {
        while (racing) {
            int first = counter;
            assert first == counter;
        }
    }

    static void elementsRace(int[] a) {
        while (racing) {
            a[0] = 1;
            assert a[0] == 1;
        }
    }

    void finalFieldsChangeByReflection() throws ReflectiveOperationException {
        int before = fixed;
        Field reflected = FalseAsserts.class.getDeclaredField("fixed");
        reflected.setAccessible(true);
        reflected.setInt(this, before + 1);
        assert fixed == before;
    }

    interface Run {
        void run() throws Exception;
    }

    static void race(Run victim) throws Exception {
        racing = true;
        Thread writer = new Thread(() -> {
            while (racing) {
                shared[0] = counter++;
            }
        });
        writer.start();
        try {
            victim.run();
        } finally {
            racing = false;
            writer.join();
        }
    }

    static List<Run> failingRuns() {
        FalseAsserts self = new FalseAsserts(1);
        FalseAsserts overriding = new FalseAsserts(1) {
            @Override
            int size() {
                return 2;
            }

            @Override
            public String toString() {
                return Integer.toString(++counter);
            }
        };
        CharSequence negative = (CharSequence)
                Proxy.newProxyInstance(null, new Class<?>[] {CharSequence.class}, (proxy, method, arguments) -> -1);
        return List.of(
                () -> intsWrap(Integer.MAX_VALUE),
                () -> longsWrap(Long.MIN_VALUE),
                () -> productIsAnIntFirst(50_000),
                () -> negationWraps(Integer.MIN_VALUE),
                () -> absoluteValueWraps(Integer.MIN_VALUE),
                () -> quotientWraps(Integer.MIN_VALUE),
                () -> divisionTruncates(-1),
                () -> remainderKeepsItsSign(-1),
                () -> floorModTakesTheDivisorsSign(1),
                () -> shiftCountsAreMasked(32),
                () -> longShiftCountsHaveSixBits(1),
                () -> longCountsDoNotWidenAShift(1),
                () -> unsignedShiftByZeroKeepsTheSign(-1, 32),
                () -> bytesWidenBeforeAnUnsignedShift((byte) -1),
                () -> compoundAssignmentNarrows(Short.MAX_VALUE),
                () -> compoundAssignmentMayComputeInDouble(4),
                () -> charsAreUnsigned('\0'),
                () -> bytesAreSigned(200),
                () -> floatsLoseBits(16_777_217),
                () -> notANumberIsUnequal(Double.NaN),
                () -> boxesAreComparedByIdentity(1000),
                () -> smallBoxesAreShared(1),
                () -> operandsRunLeftToRight(1),
                () -> postfixAssignmentIsLost(1),
                () -> compoundAssignmentReadsFirst(1),
                () -> theArrayIsChosenBeforeTheIndex(new int[2], new int[1]),
                () -> casesFallThrough(1),
                () -> arrowsDoNotFallThrough(1),
                () -> labelsLeaveOuterLoops(1),
                () -> handlersSeeHalfDoneWork(null),
                () -> aCaughtDivisionProvesNothing(0),
                () -> finallyRunsOnABreak(1),
                () -> finallyOverridesAReturn(),
                () -> closingCanThrow(),
                () -> aResourceMayBeAnExpression(new Door[] {new Door()}),
                () -> overloadsMayDifferOnlyInABound(),
                () -> nullCanBeConcatenated(null),
                () -> nullHasStaticMembers(null),
                () -> arraysAlias(shared, shared),
                () -> newArraysCanBeShared(),
                () -> lambdasWriteCapturedArrays(),
                () -> self.objectsAlias(self),
                () -> calleesWriteFields(),
                () -> readingAFieldRunsAnInitialiser(),
                () -> concatenationCallsToString(overriding),
                () -> overriding.methodsAreOverridden(),
                () -> aCharSequenceCanSayAnything(negative),
                () -> theEmptyStringIsFoundAtTheEnd("a", ""),
                () -> aSearchFromBeyondTheEndCanSucceed("a", "", 5),
                () -> theMiddleOverflows(1 << 30, 1 << 30),
                () -> countersWrapInLoops(127),
                () -> race(() -> fieldsRace()),
                () -> race(() -> elementsRace(shared)),
                () -> self.finalFieldsChangeByReflection());
    }

    /** Prints the name of each method whose assert fails. */
    public static void main(String[] arguments) throws Exception {
        for (Run run : failingRuns()) {
            try {
                run.run();
            } catch (AssertionError failure) {
                System.out.println(failure.getStackTrace()[0].getMethodName());
            }
        }
    }
}
