package dev.quarry.types;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;

/**
 * One-step stream operations as plain loops. Planning runs hundreds of them per statement on lists
 * of two or three elements, where setting up a stream costs many times the work itself.
 */
public final class Lists {
  private Lists() {}

  /** The results may not be null. */
  @SuppressWarnings("unchecked") // the array holds only results
  public static <T, R> List<R> map(List<T> list, Function<? super T, ? extends R> change) {
    int size = list.size();
    if (size == 1) {
      return List.of(change.apply(list.get(0)));
    } else if (size == 2) {
      return List.of(change.apply(list.get(0)), change.apply(list.get(1)));
    }
    Object[] results = new Object[size];
    for (int i = 0; i < results.length; i++) {
      results[i] = change.apply(list.get(i));
    }
    return (List<R>) List.of(results);
  }

  /** As {@link #map}, but returns the list itself if every result is the element itself. */
  public static <T> List<T> mapOrKeep(List<T> list, UnaryOperator<T> change) {
    List<T> changed = null;
    for (int i = 0, size = list.size(); i < size; i++) {
      T element = list.get(i);
      T result = change.apply(element);
      if (result != element) {
        changed = changed == null ? new ArrayList<>(list) : changed;
        changed.set(i, result);
      }
    }
    return changed == null ? list : List.copyOf(changed);
  }

  @SuppressWarnings("unchecked") // the array holds only the list's elements
  public static <T> List<T> filter(List<T> list, Predicate<? super T> test) {
    Object[] elements = list.toArray();
    int kept = 0;
    for (Object element : elements) {
      if (test.test((T) element)) {
        elements[kept++] = element;
      }
    }
    return (List<T>) List.of(kept == elements.length ? elements : Arrays.copyOf(elements, kept));
  }

  public static <T> boolean anyMatch(List<T> list, Predicate<? super T> test) {
    for (int i = 0, size = list.size(); i < size; i++) {
      if (test.test(list.get(i))) {
        return true;
      }
    }
    return false;
  }

  public static <T> boolean allMatch(List<T> list, Predicate<? super T> test) {
    for (int i = 0, size = list.size(); i < size; i++) {
      if (!test.test(list.get(i))) {
        return false;
      }
    }
    return true;
  }

  /** The list may not be empty. */
  public static <T> int max(List<T> list, ToIntFunction<? super T> measure) {
    int max = measure.applyAsInt(list.get(0));
    for (int i = 1; i < list.size(); i++) {
      max = Math.max(max, measure.applyAsInt(list.get(i)));
    }
    return max;
  }
}
