/**
 * What validation finds and writing needs: a header, a method and its parameters for every kind of
 * function, and the types of values. It uses JavaPoet's names and the runtime's table of SQL types,
 * and none of the compiler's elements.
 */
package dev.arrowsmith.processor.model;
