generate_image:
  effect: draft
  description: >-
    Have an image model make one picture, and save it in the workspace. Each costs money.
    That model sees only this prompt, and draws text badly: add words and figures afterwards.
  parameters:
    type: object
    properties:
      prompt: {type: string, description: "The subject, framing, light and style, in full."}
      save_as: {type: string, description: "A path that ends in .png, .jpg or .webp."}
      size: {type: string, description: "Such as 1024x1024, 1024x1536 or 1536x1024."}
    required: [prompt, save_as]
