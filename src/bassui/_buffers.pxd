# Memory for the extensions: checked allocation, and NumPy arrays as plain pointers.
# Taking a typed memoryview costs about as much as weighing a short sentence, so the
# per-document kernels use these instead. A module that does must call `import_array`.

cimport numpy as cnp
from cpython.mem cimport PyMem_RawCalloc, PyMem_RawRealloc
from libc.stdint cimport int32_t


cdef inline void* checked(void* memory) except NULL nogil:
    if memory == NULL:
        with gil:
            raise MemoryError
    return memory


cdef inline void* resize(void* memory, size_t n_bytes) except NULL nogil:
    """Allocate or grow `memory`, which stays valid on failure. Free with PyMem_RawFree."""
    return checked(PyMem_RawRealloc(memory, n_bytes))


cdef inline void* zeroed(size_t n_items, size_t item_size) except NULL nogil:
    return checked(PyMem_RawCalloc(n_items, item_size))


cdef inline size_t power_of_two(size_t least) noexcept nogil:
    cdef size_t size = 1
    while size < least:
        size *= 2
    return size


cdef inline cnp.ndarray new_array(cnp.npy_intp length, int dtype):
    return cnp.PyArray_EMPTY(1, &length, dtype, 0)


cdef inline void* data_of(cnp.ndarray array, int dtype) except NULL:
    if array is None or not (
        cnp.PyArray_EquivTypenums(cnp.PyArray_TYPE(array), dtype) and cnp.PyArray_ISCARRAY_RO(array)
    ):
        raise TypeError(f"expected a contiguous {cnp.PyArray_DescrFromType(dtype)} array")
    return cnp.PyArray_DATA(array)


cdef inline int32_t* int32s(cnp.ndarray array) except NULL:
    return <int32_t*>data_of(array, cnp.NPY_INT32)


cdef inline float* float32s(cnp.ndarray array) except NULL:
    return <float*>data_of(array, cnp.NPY_FLOAT32)


cdef inline double* float64s(cnp.ndarray array) except NULL:
    return <double*>data_of(array, cnp.NPY_FLOAT64)
