/**
 * Scores an ONNX model, with one call for each batch. It uses ONNX Runtime and what the manual
 * describes.
 */
package dev.arrowsmith.examples.onnx;
