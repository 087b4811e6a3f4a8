package holdfast.javac.suggest;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/**
 * The JDK's methods that an assertion may call, because their specification changes nothing. Map.get is not among them,
 * since it reorders a LinkedHashMap, and neither is Iterator.hasNext, which often reads ahead.
 */
final class Queries {
    /** What a call can throw, given a receiver and arguments that are not null. */
    enum Risk {
        NONE,
        /** Nothing, even for null arguments. */
        NONE_WITH_NULL,
        /** Its one argument is an index below the receiver's length or size. */
        INDEX,
        ANY
    }

    private static final String NUMBERS = "byteValue shortValue intValue longValue floatValue doubleValue compareTo ";
    private static final String BITS = "bitCount signum compare compareUnsigned highestOneBit lowestOneBit min max "
            + "numberOfLeadingZeros numberOfTrailingZeros toUnsignedLong ";
    private static final String FLOATS = "isNaN isInfinite isFinite compare ";

    /** Written as NAME, then ? for NONE_WITH_NULL, [ for INDEX or ! for ANY. */
    private static final Map<String, Map<String, Risk>> TABLE = new HashMap<>();

    private static final Set<String> NAMES = new HashSet<>();

    /** These call equals, hashCode or compareTo on their arguments. */
    private static final Set<String> COMPARING =
            Set.of("equals", "contains", "containsKey", "containsValue", "indexOf", "lastIndexOf");

    static {
        add("java.lang.Object", "equals? getClass");
        add("java.lang.CharSequence", "length isEmpty charAt[");
        add(
                "java.lang.String",
                "isBlank startsWith endsWith contains equalsIgnoreCase? compareTo indexOf! lastIndexOf! "
                        + "trim strip toLowerCase toUpperCase codePointAt[ substring! matches!");
        add("java.lang.Enum", "ordinal name");
        add(
                "java.lang.Class",
                "isInstance? isAssignableFrom isArray isPrimitive isInterface isEnum getComponentType getName");
        add("java.lang.Thread", "holdsLock currentThread isAlive");
        add("java.lang.Math", "abs min max signum floor ceil round rint sqrt pow log exp ulp floorMod! floorDiv!");
        add("java.lang.Boolean", "booleanValue");
        add("java.lang.Byte", NUMBERS + "toUnsignedInt");
        add("java.lang.Short", NUMBERS + "toUnsignedInt");
        add("java.lang.Integer", NUMBERS + BITS);
        add("java.lang.Long", NUMBERS + BITS);
        add("java.lang.Float", NUMBERS + FLOATS);
        add("java.lang.Double", NUMBERS + FLOATS);
        add(
                "java.lang.Character",
                "charValue isDigit isLetter isLetterOrDigit isWhitespace isUpperCase isLowerCase "
                        + "isHighSurrogate isLowSurrogate isSurrogate isValidCodePoint isBmpCodePoint charCount digit "
                        + "toLowerCase toUpperCase");
        add("java.math.BigInteger", NUMBERS + "signum bitLength");
        add("java.math.BigDecimal", NUMBERS + "signum scale");
        add("java.nio.Buffer", "position limit capacity remaining hasRemaining hasArray isDirect isReadOnly");
        add("java.time.Duration", "isNegative isZero compareTo");
        add("java.util.Objects", "equals? isNull? nonNull?");
        add("java.util.Arrays", "equals!");
        add("java.util.Optional", "isPresent isEmpty get!");
        add("java.util.BitSet", "isEmpty length cardinality");
        add("java.util.Collection", "size isEmpty contains");
        add("java.util.List", "get[ indexOf lastIndexOf");
        add("java.util.Map", "size isEmpty containsKey containsValue");
        add("java.util.concurrent.atomic.AtomicBoolean", "get");
        add("java.util.concurrent.atomic.AtomicInteger", "get");
        add("java.util.concurrent.atomic.AtomicLong", "get");
        add("java.util.concurrent.atomic.AtomicReference", "get");
        add("java.util.concurrent.locks.ReentrantLock", "isLocked isHeldByCurrentThread getHoldCount");
    }

    private Queries() {}

    private static void add(String type, String methods) {
        Map<String, Risk> risks = new HashMap<>();
        for (String word : methods.split(" ")) {
            Risk risk =
                    switch (word.charAt(word.length() - 1)) {
                        case '?' -> Risk.NONE_WITH_NULL;
                        case '[' -> Risk.INDEX;
                        case '!' -> Risk.ANY;
                        default -> Risk.NONE;
                    };
            risks.put(risk == Risk.NONE ? word : word.substring(0, word.length() - 1), risk);
        }
        TABLE.put(type, risks);
        NAMES.addAll(risks.keySet());
    }

    /** Null unless the method is in the table, or overrides one that is. */
    static Risk riskOf(ExecutableElement method) {
        String name = method.getSimpleName().toString();
        if (!NAMES.contains(name)) {
            return null;
        }
        if (name.equals("equals") && !Members.isStatic(method) && takesOneObject(method)) {
            return Risk.NONE_WITH_NULL;
        }
        TypeElement owner = Members.ownerOf(method);
        for (TypeElement type : Members.isStatic(method) ? List.of(owner) : Members.ancestorsOf(owner)) {
            Risk risk = TABLE.getOrDefault(Members.nameOf(type), Map.of()).get(name);
            if (risk != null && declaresLike(type, method) && !isSetter(type, method)) {
                return risk;
            }
        }
        return null;
    }

    /** A buffer's get moves it, as do position and limit with an argument; a supplier's may do anything. */
    static boolean isQueryOnAnyType(String name, int arity) {
        boolean moves = name.equals("get") || arity > 0 && (name.equals("position") || name.equals("limit"));
        return NAMES.contains(name) && !moves;
    }

    static boolean comparesArguments(ExecutableElement method) {
        return COMPARING.contains(method.getSimpleName().toString());
    }

    /** Whether nothing can tell when the class is initialised. */
    static boolean isKnownClass(TypeElement type) {
        return TABLE.containsKey(Members.nameOf(type));
    }

    private static boolean takesOneObject(ExecutableElement method) {
        return method.getParameters().size() == 1
                && method.getParameters().get(0).asType().toString().equals("java.lang.Object");
    }

    /** A buffer's position and limit also have forms that set them. */
    private static boolean isSetter(TypeElement type, ExecutableElement method) {
        return Members.nameOf(type).equals("java.nio.Buffer")
                && !method.getParameters().isEmpty();
    }

    private static boolean declaresLike(TypeElement type, ExecutableElement method) {
        for (ExecutableElement declared : ElementFilter.methodsIn(type.getEnclosedElements())) {
            if (declared.getSimpleName().equals(method.getSimpleName())
                    && parametersOf(declared).equals(parametersOf(method))) {
                return true;
            }
        }
        return false;
    }

    private static List<Object> parametersOf(ExecutableElement method) {
        return method.getParameters().stream()
                .map(VariableElement::asType)
                .map(Queries::erased)
                .toList();
    }

    private static Object erased(TypeMirror type) {
        return type.getKind() == TypeKind.DECLARED ? Members.classOf(type) : type.getKind();
    }
}
