# Transcribes each 16 kHz mono WAV file that is named with faster-whisper in 8-bit integers, and prints one line of JSON.
import json
import os
import sys
import time
import wave

os.environ["ORT_DISABLE_TELEMETRY"] = os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"

import numpy
from faster_whisper import WhisperModel

name, threads, mode, *files = sys.argv[1:]
options = {"beam_size": 1, "vad_filter": True} if mode == "fast" else {}
results = []
start = time.perf_counter()
model = WhisperModel(name, device="cpu", compute_type="int8", cpu_threads=int(threads))
for path in files:
    with wave.open(path) as file:
        sound = numpy.frombuffer(file.readframes(file.getnframes()), numpy.int16).astype(numpy.float32) / 32768
    text = " ".join(segment.text for segment in model.transcribe(sound, **options)[0])
    results.append({"text": text, "seconds": time.perf_counter() - start})
    start = time.perf_counter()
print(json.dumps({"results": results}))
