package holdfast.maven;

import java.lang.reflect.Field;
import java.lang.reflect.Method;

/** An object of Maven's or of a plugin's, whose class is not known when Holdfast is built. */
final class Reflected {
    private final Object target;

    Reflected(Object target) {
        this.target = target;
    }

    Object get(String name) throws ReflectiveOperationException {
        return field(name).get(target);
    }

    void set(String name, Object value) throws ReflectiveOperationException {
        field(name).set(target, value);
    }

    /** Calls the method that has this name and this many parameters. */
    Object call(String name, Object... arguments) throws ReflectiveOperationException {
        for (Class<?> type = target.getClass(); type != null; type = type.getSuperclass()) {
            for (Method method : type.getDeclaredMethods()) {
                if (method.getName().equals(name) && method.getParameterCount() == arguments.length) {
                    method.setAccessible(true);
                    return method.invoke(target, arguments);
                }
            }
        }
        throw new NoSuchMethodException(name);
    }

    private Field field(String name) throws NoSuchFieldException {
        for (Class<?> type = target.getClass(); type != null; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (field.getName().equals(name)) {
                    field.setAccessible(true);
                    return field;
                }
            }
        }
        throw new NoSuchFieldException(name);
    }
}
