"""torchvision's models raise no alarm. ./dev pytorch runs these where the release has it."""

import torch
import torchvision
from with_torch import TorchTest, loads


class Vision(TorchTest):
    def test_torchvision_models(self) -> None:
        for name in ("resnet18", "mobilenet_v3_small", "squeezenet1_1", "swin_t"):
            model = torchvision.models.get_model(name).eval()
            self.assert_silent(self.save(torch.jit.script(model)))
            self.assert_silent(
                self.save(torch.jit.trace(model, torch.rand(1, 3, 64, 64), check_trace=False))
            )

    def test_a_detector_gets_a_note_and_loads_once_torchvision_is_imported(self) -> None:
        detector = torchvision.models.detection.ssdlite320_mobilenet_v3_large(weights_backbone=None)
        file = self.save(torch.jit.script(detector))
        status, said = self.tslex("check", file)
        self.assertRegex(
            said,
            "^(.*: note: the operator `torchvision::\\w+` is not part of PyTorch.*\n)+No fault",
        )
        self.assertIn("`torchvision::nms`", said)
        self.assertEqual((status, loads(file)), (0, True))
