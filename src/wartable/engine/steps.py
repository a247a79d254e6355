from wartable.engine.play import Step, Steps

__all__ = ["Step", "Steps"]
