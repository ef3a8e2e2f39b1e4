package io.logloom.runnables.program;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import org.apache.twill.api.TwillRunnable;

/** Where a program's code begins. */
sealed interface EntryPoint {
  record Main(Method method) implements EntryPoint {}

  record Twill(Constructor<? extends TwillRunnable> constructor) implements EntryPoint {}

  /**
   * Loads the class without initializing it. One that is both kinds runs as a Twill runnable, since
   * its {@code main} usually launches it.
   *
   * @throws IllegalArgumentException saying why the class cannot be run
   */
  static EntryPoint find(String className, ClassLoader loader) {
    String neither =
        ("Class %s has no 'public static void main(String[])', and is not a TwillRunnable with a"
                + " constructor without parameters")
            .formatted(className);
    try {
      Class<?> type = Class.forName(className, false, loader);
      if (TwillRunnable.class.isAssignableFrom(type) && !Modifier.isAbstract(type.getModifiers())) {
        Constructor<? extends TwillRunnable> constructor =
            type.asSubclass(TwillRunnable.class).getDeclaredConstructor();
        constructor.setAccessible(true);
        return new Twill(constructor);
      }
      Method main = type.getMethod("main", String[].class);
      if (!Modifier.isStatic(main.getModifiers()) || !main.trySetAccessible()) {
        throw new IllegalArgumentException(neither);
      }
      return new Main(main);
    } catch (ClassNotFoundException e) {
      throw new IllegalArgumentException(
          "There is no class %s in the program's jars; give its full name".formatted(className), e);
    } catch (NoSuchMethodException e) {
      throw new IllegalArgumentException(neither, e);
    } catch (UnsupportedClassVersionError e) {
      throw new IllegalArgumentException(
          "Class %s was compiled for a later Java; compile it with --release %d"
              .formatted(className, Runtime.version().feature()),
          e);
    } catch (SecurityException e) {
      throw new IllegalArgumentException(
          "Class %s cannot be loaded (%s); a merged jar must not keep signature files"
              .formatted(className, e.getMessage()),
          e);
    } catch (LinkageError e) {
      throw new IllegalArgumentException(
          "Class %s cannot be loaded (%s); add the jars that it needs".formatted(className, e), e);
    }
  }
}
