/**
 * Reads class files for the analyses of purity: bodies, calls, the flow of values, and what a type
 * says about its values. It judges no function, and uses only the JDK and ASM.
 */
package dev.arrowsmith.purity.bytecode;
