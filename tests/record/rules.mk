# The real NumPy judges the .npy files.
PACKAGES += python3-numpy
