"""The library: what `import rocwise` offers."""
